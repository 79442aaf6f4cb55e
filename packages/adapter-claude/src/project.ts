import type { Adapter } from "@rolecast/plugin-kit";
import type { AgentSettings } from "@rolecast/schema";
import { emitAgent } from "./emit.js";
import { KEYS, SETTING_KEYS } from "./keys.js";
import { identify, readAgent } from "./read.js";

const AGENTS = ".claude/agents";
const SKILLS = ".claude/skills";

/** Claude Code's project agents. */
export const claude: Adapter = {
  name: "claude",
  title: "Claude Code",
  evidence: "tested",
  folders: { agents: AGENTS, skills: SKILLS },
  settings: Object.keys(SETTING_KEYS) as (keyof AgentSettings)[],
  // A gateway may call a model anything, so only what is plainly another host's is kept out.
  models: /^(?!gpt-|gemini-|(?!arn:)[a-z-]+[/:])/,
  keys: KEYS,
  toleratesUnknownKeys: true,
  emit: (agent, context) => emitAgent(agent, context, AGENTS),
  reader: {
    folders: [AGENTS],
    skillFolders: [SKILLS],
    files: /\.md$/i,
    read: readAgent,
    search: ({ folders, home, env }) => [
      ...folders
        .filter((root) => root !== home)
        .map((root) => ({ root, paths: [AGENTS], level: "project" as const })),
      { root: env.CLAUDE_CONFIG_DIR || `${home}/.claude`, paths: ["agents"], level: "user" },
    ],
    identify,
  },
};
