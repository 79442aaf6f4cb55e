export const AGENTS = ".codex/agents";
export const CONFIG = ".codex/config.toml";
export const SKILLS = ".agents/skills";
