export const AGENTS = ".clawft/agents";
export const SKILLS = ".clawft/skills";
