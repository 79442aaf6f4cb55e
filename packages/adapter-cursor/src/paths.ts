export const AGENTS = ".cursor/agents";
export const SKILLS = ".agents/skills";
