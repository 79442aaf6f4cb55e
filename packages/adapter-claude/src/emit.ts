import {
  type Emission,
  type EmitContext,
  type Explanation,
  type HostAgent,
  toMarkdown,
} from "@rolecast/plugin-kit";
import { diagnostic, parseRule } from "@rolecast/schema";
import { addedByMemory, grantOf, toRules } from "./grant.js";
import { PERMISSION_MODES, SETTING_KEYS } from "./keys.js";

const LARGEST_FILE = 1024 * 1024;

const TOO_LARGE: Explanation = {
  cause: "Claude Code does not load an agent file of over 1 MB.",
  remedy: "Move part of the prompt into a skill that is loaded on demand.",
};
const PATTERNS_IGNORED: Explanation = {
  cause: "Claude Code ignores what is in brackets after a tool, and grants the whole tool.",
  remedy: "Remove the tool, if the agent can do without it.",
};
const KEYS_ADD_TOOLS: Explanation = {
  cause: "Claude Code obeys targets.claude.tools, and adds every tool of an agent's mcp_servers.",
  remedy: "List those tools in `tools` too, or remove the key.",
};

/** One agent file in `folder`, without the keys in `ignored`. */
export function emitAgent(
  agent: HostAgent,
  { report }: EmitContext,
  folder: string,
  ignored: string[] = [],
): Emission {
  const keys = frontmatterOf(agent);
  const lost = ignored.filter((key) => keys[key] !== undefined);
  for (const key of lost) keys[key] = undefined;
  const notes: string[] = [];

  if (keys.permissionMode !== undefined && !PERMISSION_MODES.includes(String(keys.permissionMode))) {
    lost.push("permission_mode");
    keys.permissionMode = undefined;
  }
  if (keys.permissionMode === "plan") notes.push("Plan mode does not stop writes; only the tool list does.");
  if (keys.hooks) notes.push("Its hooks run only once the folder is trusted.");
  if (keys.skills) notes.push("A skill under targets.claude.skills may run inline shell commands.");

  const unasked = keys.memory ? addedByMemory(agent.tools) : [];
  const denied = new Set([...agent.tools.deny, ...toRules(keys.disallowedTools), ...unasked]);
  keys.disallowedTools = [...denied].join(", ") || undefined;
  if (unasked.length > 0) {
    notes.push(
      `memory would add ${unasked.join(", ")}, which are denied here, so it may not keep its notes.`,
    );
  }
  if (keys.name !== agent.name) {
    const message = `Claude Code does not load a name with ":", so "${agent.name}" is "${keys.name}" there.`;
    report(
      diagnostic("changed-text", { message, hint: "Rename the agent.", at: agent.origin.child("name") }),
    );
  }

  const content = toMarkdown(agent.notice, keys, agent.prompt);
  if (Buffer.byteLength(content) > LARGEST_FILE) return { skip: TOO_LARGE };
  const hasPatterns = toRules(keys.tools).some((rule) => parseRule(rule).pattern !== undefined);
  return {
    files: [{ path: `${folder}/${agent.slug}.md`, content }],
    grant: grantOf(keys),
    ifWidened: hasPatterns ? PATTERNS_IGNORED : KEYS_ADD_TOOLS,
    lost,
    notes,
  };
}

function frontmatterOf({
  name,
  slug,
  description,
  tools,
  model,
  settings,
  keys,
}: HostAgent): Record<string, unknown> {
  const ownSettings = Object.entries(settings).map(([key, value]) => [
    SETTING_KEYS[key as keyof typeof SETTING_KEYS],
    value,
  ]);
  return {
    name: name.includes(":") ? slug : name,
    description,
    tools: tools.allow === "all" ? undefined : tools.allow.join(", ") || [],
    disallowedTools: undefined,
    model,
    ...Object.fromEntries(ownSettings),
    ...keys,
  };
}
