export const AGENTS = ".github/agents";
export const SKILLS = ".agents/skills";
export const CLAUDE_AGENTS = ".claude/agents";
