// All that the commands need once their arguments are parsed. They load it late, so that --help starts at once.
import { builtinsFolder } from "@rolecast/builtins";
import { adapters } from "./adapters.js";

export { build, convert, list } from "@rolecast/compiler";
export { presentBuild } from "./present/build.js";
export { presentList } from "./present/list.js";

export const setup = { adapters, builtins: builtinsFolder };
