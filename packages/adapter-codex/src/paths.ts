import { GUARD } from "@rolecast/plugin-kit";

export const AGENTS = ".codex/agents";
export const CONFIG = ".codex/config.toml";
export const HOOKS = ".codex/hooks.json";
export const HOOK_FOLDER = ".codex/hooks";
export const GUARD_POLICY = `${HOOK_FOLDER}/${GUARD}/policy.json`;
export const SKILLS = ".agents/skills";
