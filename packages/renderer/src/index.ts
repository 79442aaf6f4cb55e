export { buildContext, type ContextParts, type Message } from "./context.js";
export { createRenderer, type Renderer, type RendererOptions } from "./renderer.js";
export { type SubstituteOptions, substitute } from "./substitute.js";
