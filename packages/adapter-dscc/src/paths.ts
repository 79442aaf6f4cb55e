export const AGENTS = ".dscc/agents";
export const SKILLS = ".dscc/skills";
