import { ALL_MCP, capabilityOf, parseMcpTool, parseRule, type ToolRule } from "./tools.js";

/** What an agent asks for, or what a host grants, as rules in Claude Code's names. */
export interface ToolPolicy {
  readonly allow: readonly string[] | "all";
  /** Always wins over `allow`. */
  readonly deny: readonly string[];
}

export const ALL_TOOLS: ToolPolicy = { allow: "all", deny: [] };

/** How far a policy lets an agent use one tool. */
export interface Access {
  /** The patterns that it is limited to. Absent when it has the whole tool. */
  only?: readonly string[];
  except: readonly string[];
}

export function isRestricted({ allow, deny }: ToolPolicy): boolean {
  return allow !== "all" || deny.length > 0;
}

/** Nothing when the policy withholds the tool. */
export function accessTo({ allow, deny }: ToolPolicy, tool: string): Access | undefined {
  const except = patternsOf(rulesFor(deny, tool));
  if (except === "whole") return undefined;
  const only = allow === "all" ? "whole" : patternsOf(rulesFor(allow, tool));
  if (only === "whole") return { except };
  return only.length > 0 ? { only, except } : undefined;
}

/** Whether a deny rule names the tool, with or without a pattern. */
export function isDenied({ deny }: ToolPolicy, tool: string): boolean {
  return rulesFor(deny, tool).length > 0;
}

/** Whether the name in a rule stands for `tool`, as an MCP server's name does for each of its tools. */
export function covers(name: string, tool: string): boolean {
  if (name === tool) return true;
  if (!name.startsWith("mcp__")) return false;
  const [wide, narrow] = [parseMcpTool(name), parseMcpTool(tool)];
  return name === ALL_MCP
    ? capabilityOf(tool) === "mcp"
    : !!wide && !wide.tool && wide.server === narrow?.server;
}

function rulesFor(rules: readonly string[], tool: string): ToolRule[] {
  const mayCover = (rule: string): boolean => rule.startsWith(tool) || rule.startsWith("mcp__");
  return rules
    .filter(mayCover)
    .map(parseRule)
    .filter((rule) => covers(rule.tool, tool));
}

function patternsOf(rules: readonly ToolRule[]): string[] | "whole" {
  const patterns: string[] = [];
  for (const { tool, pattern } of rules) {
    if (pattern === undefined) return "whole";
    // `Agent(a, b)` lists agents, and `git:*` is the older spelling of `git *`.
    if (tool === "Agent") patterns.push(...pattern.split(",").map((name) => name.trim()));
    else patterns.push(pattern.replace(/:\*$/, " *"));
  }
  return patterns;
}
