export { deepagentsCode } from "./code.js";
export { deepagents } from "./extension.js";
export { deepagentsJs } from "./javascript.js";
