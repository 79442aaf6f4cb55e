import { ALL_MCP, type ToolPolicy } from "@rolecast/schema";
import { BUILT_INS, type BuiltIn, ENV_PROMPTS, MCP_RESOURCES } from "./host.js";
import { ANY_MCP_KEY, fromMcpKey, mcpRules, namedRules } from "./mcp.js";
import { fromAllowed, fromDenied } from "./patterns.js";
import { type Rule, reachOf, rulesFor } from "./rules.js";
import { includes, overlaps } from "./wildcard.js";

const OPEN: Rule = { key: "*", pattern: "*", action: "allow" };

interface Part {
  allow: string[];
  deny: string[];
  /** What to deny in its place when the agent needs no list. Absent when only a list can say it. */
  withoutList?: string[] | undefined;
  unknown?: string[];
}

/** What an agent's rules mean on other hosts, erring toward less: whatever must be approved is withheld. */
export function toPortable(
  own: readonly Rule[],
  servers: readonly string[],
): { policy: ToolPolicy; unknown: string[] } {
  const rules = [OPEN, ...own];
  const parts = [...BUILT_INS.map((builtIn) => partOf(builtIn, rules)), mcpPartOf(rules, servers)];
  const unknown = parts.flatMap((part) => part.unknown ?? []);
  const isOpen = reachOf(namedRules(rules)).allowed.includes("*") && parts.every((part) => part.withoutList);
  const policy: ToolPolicy = isOpen
    ? { allow: "all", deny: parts.flatMap((part) => part.withoutList ?? []) }
    : { allow: parts.flatMap((part) => part.allow), deny: parts.flatMap((part) => part.deny) };
  return { policy, unknown };
}

function partOf(builtIn: BuiltIn, all: readonly Rule[]): Part {
  const { key, tools, patterns, akin = [] } = builtIn;
  const rules = rulesFor(all, key).filter((rule) => !isHostOnly(rule));
  const { allowed, except } = reachOf(rules);
  const withPatterns = (list: readonly string[]): string[] =>
    tools.flatMap((tool) => list.map((pattern) => `${tool}(${pattern})`));
  if (allowed.length === 0 || (!patterns && rules.length > 1)) {
    // A denial would also win over the `ask` on OpenCode, so a tool that asks is left out of a list instead.
    const isDenied = rules.every(({ action }) => action === "deny");
    return { allow: [], deny: [], withoutList: isDenied ? [...tools, ...akin] : undefined };
  }
  const deny = withPatterns([...new Set(except.map((pattern) => fromDenied(builtIn, pattern)))]);
  if (allowed.some((pattern) => includes(pattern, "*"))) {
    // OpenCode lets no agent put questions unless a rule says so.
    const isDefault = key === "question" && rules[0] === OPEN;
    return { allow: isDefault ? [] : [...tools], deny, withoutList: deny };
  }
  return { allow: withPatterns(allowed.flatMap((pattern) => fromAllowed(builtIn, pattern) ?? [])), deny };
}

/** OpenCode's own prompts before `.env`, restated, and a rule on resources that no other host's Read opens. */
function isHostOnly({ key, pattern, action }: Rule): boolean {
  const isDefault = Object.entries(ENV_PROMPTS).some(
    (prompt) => prompt[0] === pattern && prompt[1] === action,
  );
  return key === "read" && (isDefault || includes(MCP_RESOURCES, pattern));
}

function mcpPartOf(all: readonly Rule[], servers: readonly string[]): Part {
  const rules = mcpRules(all);
  const { allowed, except } = reachOf(rules);
  const named = rules.filter(({ pattern }) => pattern !== ANY_MCP_KEY);
  const unknown = named.map(({ pattern }) => pattern).filter((key) => !fromMcpKey(key, servers));
  // A denial that cannot be spelled takes all that it might touch.
  if (except.some((key) => unknown.includes(key) && overlaps(key, ANY_MCP_KEY)))
    return { allow: [], deny: [], unknown };

  const allow = allowed.flatMap((key) => fromMcpKey(key, servers) ?? []);
  const deny = except.flatMap((key) => fromMcpKey(key, servers) ?? []);
  // OpenCode ignores the bare name of a server, but its author meant the server.
  const shut = named.filter(({ pattern, action }) => action !== "allow" && servers.includes(pattern));
  deny.push(...shut.map(({ pattern }) => `mcp__${pattern}`));
  if (allow.includes(ALL_MCP)) return { allow: [ALL_MCP], deny, withoutList: deny, unknown };
  const isDenied = rules.every(({ action }) => action === "deny");
  return { allow, deny, withoutList: isDenied ? [ALL_MCP] : undefined, unknown };
}
