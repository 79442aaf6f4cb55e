import { accessTo, canonicalRule, isMap, parseRule, splitRules, type ToolPolicy } from "@rolecast/schema";

/** What `memory` adds to a tool list. They work on any file, not just on the agent's notes. */
const MEMORY_TOOLS = ["Read", "Write", "Edit"];

export function rulesIn(list: unknown): string[] {
  return [(list ?? []) as string | string[]].flat().flatMap(splitRules);
}

/** The tools that `memory` would add to an agent that did not ask for them. */
export function addedByMemory(policy: ToolPolicy): string[] {
  return policy.allow === "all" ? [] : MEMORY_TOOLS.filter((tool) => !accessTo(policy, tool));
}

/** What Claude Code grants for this frontmatter. It reads a pattern, allowed or denied, as the whole tool. */
export function grantOf({ tools, disallowedTools, memory, mcpServers }: Record<string, unknown>): ToolPolicy {
  const wholeTools = (list: unknown): string[] =>
    rulesIn(list).map((rule) => parseRule(canonicalRule(rule) ?? rule).tool);
  // It drops a name in the wrong case, so such a denial would not hold.
  const deny = wholeTools(rulesIn(disallowedTools).filter(isSpelledExactly));
  const listed = wholeTools(tools);
  if (tools === undefined || listed.includes("*")) return { allow: "all", deny };
  return { allow: [...listed, ...(memory ? MEMORY_TOOLS : []), ...serversOf(mcpServers)], deny };
}

function isSpelledExactly(rule: string): boolean {
  const { tool } = parseRule(rule);
  return tool === "Task" || (canonicalRule(tool) ?? tool) === tool;
}

function serversOf(servers: unknown): string[] {
  return [servers ?? []]
    .flat()
    .flatMap((server) => (isMap(server) ? Object.keys(server) : String(server)))
    .map((name) => `mcp__${name}`);
}
