import { toHostTools } from "@rolecast/plugin-kit";
import { ALL_TOOLS, capabilityOf, covers, parseRule, type ToolPolicy } from "@rolecast/schema";
import { meaningOf, TOOLS } from "./tools.js";

/** The most that Copilot grants for a `tools` key. */
export function grantOf(ids: readonly string[] | undefined): ToolPolicy {
  if (!ids || ids.includes("*")) return ALL_TOOLS;
  return { allow: [...new Set(ids.flatMap((id) => meaningOf(id)?.atMost ?? []))], deny: [] };
}

/** Whether an id could give a tool that the policy denies. An unknown one could be an MCP server's. */
export function givesDenied(id: string, { deny }: ToolPolicy): boolean {
  const denied = deny.map((rule) => parseRule(rule).tool);
  const given = meaningOf(id)?.atMost;
  if (!given) return denied.some((tool) => capabilityOf(tool) === "mcp");
  return given.some((tool) => denied.some((other) => covers(other, tool) || covers(tool, other)));
}

/** VS Code maps a Claude file's `tools` to its own. Only its Claude harness is known to obey a denial. */
export function grantToClaudeFile({ allow }: ToolPolicy): ToolPolicy {
  if (allow === "all") return ALL_TOOLS;
  const groups = grantOf(toHostTools({ allow, deny: [] }, TOOLS));
  return { allow: [...new Set([...allow.map((rule) => parseRule(rule).tool), ...groups.allow])], deny: [] };
}
