import { adapters } from "../../packages/cli/src/adapters.js";

export { adapters };
export const TARGETS = adapters.map(({ name }) => name);
export const ALL = TARGETS.join();
