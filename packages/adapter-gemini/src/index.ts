export { gemini } from "./adapter.js";
