import { ALL_MCP, accessTo, parseMcpTool, parseRule, type ToolPolicy } from "@rolecast/schema";
import { OWN_KEYS } from "./host.js";
import { confine, denial, type PatternRule, type Rule, standing } from "./rules.js";
import { hasWildcard, includes, overlaps } from "./wildcard.js";

/** OpenCode calls an MCP tool `<server>_<tool>`. */
export const ANY_MCP_KEY = "*_*";

function sanitise(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

/** The key of `mcp__server__tool`, `mcp__server` or `mcp__*`. */
export function toMcpKey(name: string): string {
  const { server = "*", tool } = parseMcpTool(name) ?? {};
  return server === "*" ? ANY_MCP_KEY : `${sanitise(server)}_${tool ? sanitise(tool) : "*"}`;
}

/** The reverse, where the key can be split in one way only, or the project's servers tell how. */
export function fromMcpKey(key: string, servers: readonly string[]): string | undefined {
  if (includes(key, ANY_MCP_KEY)) return ALL_MCP;
  const known = servers.filter((server) => key.startsWith(`${sanitise(server)}_`));
  const guessed = /^([a-z\d-]+)_[^_]+$/i.exec(key)?.[1];
  const server = known.length > 1 ? undefined : (known[0] ?? guessed);
  const tool = key.slice(`${server}_`.length);
  if (server === undefined || (tool !== "*" && hasWildcard(tool))) return undefined;
  const name = tool === "*" ? `mcp__${server}` : `mcp__${server}__${tool}`;
  return parseMcpTool(name)?.server === server ? name : undefined;
}

export function mcpNamesIn(rules: ToolPolicy["allow"]): string[] {
  if (rules === "all") return [ALL_MCP];
  return rules.map((rule) => parseRule(rule).tool).filter((tool) => parseMcpTool(tool));
}

/** The rules for tools that are not built in, with each key as the pattern. Such a tool's call is always `*`. */
export function namedRules(rules: readonly Rule[]): PatternRule[] {
  const named = rules.filter(({ key, pattern }) => !OWN_KEYS.includes(key) && includes(pattern, "*"));
  return standing(named.map(({ key, action }) => ({ pattern: key, action })));
}

/** The same, as far as they concern MCP tools, for which `*` says no more than `*_*`. */
export function mcpRules(rules: readonly Rule[]): PatternRule[] {
  const narrowed = (rule: PatternRule): PatternRule =>
    includes(rule.pattern, ANY_MCP_KEY) ? { ...rule, pattern: ANY_MCP_KEY } : rule;
  return standing(namedRules(rules).map(narrowed));
}

/** The allowed names whose key could as well be a permission of OpenCode's, or a tool of another server. */
export function clashingNames(policy: ToolPolicy, servers: readonly string[]): string[] {
  if (policy.allow === "all") return [];
  const others = closedServers(policy, servers);
  return mcpNamesIn(policy.allow).filter((name) => {
    const [key, own] = [toMcpKey(name), parseMcpTool(name)?.server];
    const isOthers = (server: string): boolean => server !== own && includes(`${sanitise(server)}_*`, key);
    return OWN_KEYS.includes(key) || others.some(isOthers);
  });
}

/** Rules by key that open the allowed MCP tools, as far as `inherited` does. */
export function openMcp(
  policy: ToolPolicy,
  inherited: readonly Rule[],
  servers: readonly string[],
): PatternRule[] {
  const clashing = clashingNames(policy, servers);
  const keys = mcpNamesIn(policy.allow)
    .filter((name) => !clashing.includes(name))
    .map(toMcpKey);
  // `db_*` matches the tools of a server `db_admin` too.
  const neighbours = closedServers(policy, servers)
    .map((server) => `${sanitise(server)}_*`)
    .filter((other) => keys.some((key) => overlaps(key, other) && !includes(other, key)));
  return standing([...confine(namedRules(inherited), keys), ...neighbours.map(denial)]);
}

/** The known servers that the list does not allow whole. */
function closedServers({ allow, deny }: ToolPolicy, servers: readonly string[]): string[] {
  const named = [...mcpNamesIn(allow), ...mcpNamesIn(deny)].flatMap(
    (name) => parseMcpTool(name)?.server ?? [],
  );
  return [...new Set([...servers, ...named])].filter(
    (server) => server !== "*" && !accessTo({ allow, deny: [] }, `mcp__${server}`),
  );
}
