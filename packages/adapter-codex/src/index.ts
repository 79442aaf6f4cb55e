import type { Adapter } from "@rolecast/plugin-kit";
import { roleTables } from "./config-file.js";
import { emit } from "./emit.js";
import { identify, search } from "./identify.js";
import { KEYS } from "./keys.js";
import { AGENTS, CONFIG, SKILLS } from "./paths.js";
import { read, recognises } from "./read.js";

/** Codex has no tool list. An agent's file can take away the shell, and nothing else. */
export const codex: Adapter = {
  name: "codex",
  title: "Codex",
  evidence: "tested",
  folders: { agents: AGENTS, skills: SKILLS },
  // Codex gives an agent the path of a skill, not its text.
  skillTool: "Read",
  models: /^(gpt-|codex-|o\d)[a-z\d.-]*$/,
  keys: KEYS,
  emit,
  shared: { [CONFIG]: roleTables },
  reader: {
    folders: [AGENTS, CONFIG],
    skillFolders: [SKILLS, ".codex/skills"],
    files: /\.toml$/,
    recognises,
    read,
    search,
    identify,
  },
};
