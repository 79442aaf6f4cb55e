export { type ListedAgent, type Resolution, type ResolveOptions, resolve } from "./resolve.js";
