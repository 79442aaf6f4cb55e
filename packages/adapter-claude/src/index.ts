export { claudePlugin } from "./plugin.js";
export { claude } from "./project.js";
