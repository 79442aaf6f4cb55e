import type { Adapter } from "@rolecast/plugin-kit";
import { CONFIG_FILES } from "./config.js";
import { FOLDERS, identify, recognises, search } from "./discover.js";
import { emit } from "./emit.js";
import { AGENTS } from "./host.js";
import { KEYS, MODEL_ID } from "./keys.js";
import { read, readProject } from "./read.js";

const inUserConfig = (path: string): string[] => [
  `$XDG_CONFIG_HOME/opencode/${path}`,
  `~/.config/opencode/${path}`,
];

export const opencode: Adapter = {
  name: "opencode",
  title: "OpenCode",
  evidence: "tested",
  folders: { agents: AGENTS, skills: ".agents/skills" },
  userFolders: {
    [AGENTS]: inUserConfig("agents"),
    "opencode.json": inUserConfig("opencode.json"),
    "opencode.jsonc": inUserConfig("opencode.jsonc"),
    ".opencode": ["~/.opencode"],
    ".agents/skills": ["~/.agents/skills"],
  },
  settings: ["max_turns", "color"],
  models: MODEL_ID,
  keys: KEYS,
  toleratesUnknownKeys: true,
  needs: CONFIG_FILES,
  emit,
  reader: {
    folders: FOLDERS,
    skillFolders: [".opencode/skills", ".opencode/skill"],
    files: /\.md$/,
    recognises,
    read,
    readProject,
    search,
    identify,
  },
};
