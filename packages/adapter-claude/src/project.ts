import { type Adapter, GUARD } from "@rolecast/plugin-kit";
import type { AgentSettings } from "@rolecast/schema";
import { AGENT_FOLDERS, emitAgent } from "./emit.js";
import { finishProject, PROJECT_HOOKS, PROJECT_POLICY } from "./guard.js";
import { KEYS, SETTING_KEYS } from "./keys.js";
import { identify, readAgent } from "./read.js";

const AGENTS = AGENT_FOLDERS.project;
const SKILLS = ".claude/skills";

/** Claude Code's project agents. */
export const claude: Adapter = {
  name: "claude",
  title: "Claude Code",
  evidence: "tested",
  folders: { agents: AGENTS, skills: SKILLS, other: [`${PROJECT_HOOKS}/${GUARD}`] },
  userFolders: { ".claude": ["$CLAUDE_CONFIG_DIR", "~/.claude"] },
  settings: Object.keys(SETTING_KEYS) as (keyof AgentSettings)[],
  // A gateway may call a model anything, so only what is plainly another host's is kept out.
  models: /^(?!gpt-|gemini-|(?!arn:)[a-z-]+[/:])/,
  keys: KEYS,
  toleratesUnknownKeys: true,
  needs: [PROJECT_POLICY],
  emit: (agent, context) => emitAgent(agent, context, "project"),
  finish: finishProject,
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
