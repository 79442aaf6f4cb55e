export const AGENTS = ".gemini/agents";
export const SKILLS = ".agents/skills";
export const SETTINGS = ".gemini/settings.json";
