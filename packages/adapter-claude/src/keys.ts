import type { KeyRule, KeyTable } from "@rolecast/plugin-kit";
import { type AgentSettings, isMap } from "@rolecast/schema";

/** Claude Code's spelling of each setting. */
export const SETTING_KEYS = {
  permission_mode: "permissionMode",
  max_turns: "maxTurns",
  effort: "effort",
  color: "color",
  memory: "memory",
  background: "background",
  isolation: "isolation",
  initial_prompt: "initialPrompt",
  omit_claude_md: "omitClaudeMd",
  experimental: "experimental",
  mcp_servers: "mcpServers",
  hooks: "hooks",
} as const satisfies Record<keyof AgentSettings, string>;

export const PERMISSION_MODES = ["default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"];

const toolList: KeyRule = {
  expects: "a list of tools",
  test: (value) => [value].flat().every((item) => typeof item === "string"),
};

export const KEYS: KeyTable = {
  tools: toolList,
  disallowedTools: toolList,
  model: "text",
  skills: "list",
  permissionMode: PERMISSION_MODES,
  maxTurns: "number",
  effort: "any",
  color: "text",
  memory: ["user", "project", "local"],
  background: "boolean",
  isolation: "text",
  initialPrompt: "text",
  omitClaudeMd: "boolean",
  experimental: "map",
  mcpServers: { expects: "a list or map of servers", test: (value) => Array.isArray(value) || isMap(value) },
  hooks: {
    expects: "a map of events, each with a list of groups that have `hooks`",
    test: (value) =>
      isMap(value) &&
      Object.values(value)
        .flat()
        .every((group) => isMap(group) && [group.hooks ?? []].flat().every(isMap)),
  },
};

/** Keys that Claude Code ignores in a plugin's agents. */
export const NOT_IN_PLUGINS = ["permission_mode", "mcp_servers", "hooks"] as const;
