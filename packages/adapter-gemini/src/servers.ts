import { findMismatch, type KeyRule, type KeyTable } from "@rolecast/plugin-kit";
import { accessTo, isDenied, isMap, parseMcpTool, parseRule, type ToolPolicy } from "@rolecast/schema";

/** An agent's own `mcp_servers`. It gets their tools whatever its list says. */
export type Servers = Readonly<Record<string, { include_tools?: string[]; exclude_tools?: string[] }>>;

const textMap: KeyRule = {
  expects: "a map of text",
  test: (value) => isMap(value) && Object.values(value).every((item) => typeof item === "string"),
};
const url: KeyRule = { expects: "a URL", test: (value) => typeof value === "string" && URL.canParse(value) };

const AUTH_KEYS: KeyTable = {
  type: ["google-credentials", "oauth"],
  scopes: "list",
  audiences: "list",
  client_id: "text",
  client_secret: "text",
  token_param_name: "text",
  authorization_url: url,
  token_url: url,
  issuer: url,
  redirect_uri: url,
  registration_url: url,
};

const SERVER_KEYS: KeyTable = {
  command: "text",
  args: "list",
  env: textMap,
  cwd: "text",
  url: "text",
  http_url: "text",
  headers: textMap,
  tcp: "text",
  type: ["sse", "http"],
  timeout: "number",
  trust: "boolean",
  description: "text",
  include_tools: "list",
  exclude_tools: "list",
  auth: { expects: "a map with a type", test: (value) => fits(value, AUTH_KEYS) && "type" in value },
};

export function isServers(value: unknown): value is Servers {
  return isMap(value) && Object.values(value).every((server) => fits(server, SERVER_KEYS));
}

// Gemini CLI passes over a key that it does not know here.
function fits(value: unknown, rules: KeyTable): value is Record<string, unknown> {
  return (
    isMap(value) &&
    Object.entries(rules).every(([key, rule]) => value[key] === undefined || !findMismatch(rule, value[key]))
  );
}

/** What a list grants once the agent's own servers have added their tools. */
export function withServers(listed: ToolPolicy, servers: Servers = {}): ToolPolicy {
  if (listed.allow === "all") return listed;
  const [allow, deny] = [[...listed.allow], [...listed.deny]];
  for (const [server, { include_tools: included, exclude_tools: excluded = [] }] of Object.entries(servers)) {
    const ruleFor = (tool: string): string => `mcp__${server}__${parseRule(tool).tool}`;
    allow.push(...(included?.map(ruleFor) ?? [`mcp__${server}`]));
    // The list can bring an excluded tool back, from the session's server of that name.
    deny.push(...excluded.map((tool) => `mcp__${server}__${tool}`).filter((rule) => !accessTo(listed, rule)));
  }
  return { allow: [...new Set(allow)], deny };
}

/** Leaves out each server that is denied, and excludes the denied tools of the others. */
export function withoutDeniedServers(servers: Servers, policy: ToolPolicy): Servers {
  const denied = policy.deny.flatMap((rule) => parseMcpTool(parseRule(rule).tool) ?? []);
  const kept = Object.entries(servers).flatMap(([name, server]) => {
    if (isDenied(policy, `mcp__${name}`)) return [];
    const tools = denied.flatMap((rule) => (rule.server === name && rule.tool) || []);
    const excluded = [...new Set([...(server.exclude_tools ?? []), ...tools])];
    return [[name, tools.length > 0 ? { ...server, exclude_tools: excluded } : server] as const];
  });
  return Object.fromEntries(kept);
}
