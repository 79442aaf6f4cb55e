export { createRenderer, type Renderer, type RendererOptions } from "./renderer.js";
export { appendSkills, type PromptSkill } from "./skills.js";
