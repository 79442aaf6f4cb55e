export { clawft } from "./adapter.js";
