import type { Adapter } from "@rolecast/plugin-kit";
import { AGENTS, emit, SKILLS } from "./emit.js";

/** DSCC lists an agent from a TOML file with no prompt, so the prompt goes in a skill beside it. */
export const dscc: Adapter = {
  name: "dscc",
  title: "DSCC",
  evidence: "documented",
  folders: { agents: AGENTS, skills: SKILLS },
  // Only some of its types have the Skill tool, but all can read.
  skillTool: "Read",
  models: /^claude-/,
  keys: { model: "text", model_reasoning_effort: "text" },
  emit,
};
