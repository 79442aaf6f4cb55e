import { accessTo, capabilityOf } from "@rolecast/schema";
import { refuseUnlessWithin } from "./paths.js";
import type { Judge, Setting } from "./policy.js";
import { refuseUnlessMatching } from "./shell/index.js";

type Check = (
  input: Record<string, unknown>,
  patterns: readonly string[],
  setting: Setting,
) => string | undefined;

const pathIn =
  (key: string): Check =>
  (input, patterns, setting) =>
    refuseUnlessWithin(input[key], patterns, setting);

const nameIn =
  (key: string): Check =>
  (input, names) => {
    const name = String(input[key] ?? "");
    return names.includes(name) ? undefined : `Set ${key} to one of: ${names.join(", ")}.`;
  };

const domain: Check = ({ url }, patterns) => {
  const host = typeof url === "string" && URL.canParse(url) ? new URL(url).hostname : "";
  const isListed = (pattern: string): boolean =>
    pattern === `domain:${host}` ||
    (pattern.startsWith("domain:*.") && host.endsWith(pattern.slice("domain:*".length)));
  return patterns.map((pattern) => pattern.toLowerCase()).some(isListed)
    ? undefined
    : `This agent may fetch only ${patterns.join(", ")}.`;
};

const CHECKS: Readonly<Record<string, Check>> = {
  Bash: ({ command }, patterns) => refuseUnlessMatching(String(command ?? ""), patterns),
  Read: pathIn("file_path"),
  Write: pathIn("file_path"),
  Edit: pathIn("file_path"),
  MultiEdit: pathIn("file_path"),
  NotebookEdit: pathIn("notebook_path"),
  Agent: nameIn("subagent_type"),
  Skill: nameIn("skill"),
  WebFetch: domain,
};

export const judgeClaude: Judge = ({ tool_name = "", tool_input = {} }, setting) => {
  const tool = tool_name === "Task" ? "Agent" : tool_name;
  const access = accessTo(setting.tools, tool);
  // Claude Code has applied the list already. What it adds of its own, such as ToolSearch, has no capability.
  if (!access) return capabilityOf(tool) || tool === "" ? `This agent may not use ${tool}.` : undefined;
  if (access.except.length > 0) return `This agent may not use ${tool}.`;
  if (!access.only) return undefined;
  const check = CHECKS[tool];
  return check
    ? check(tool_input, access.only, setting)
    : `A pattern on ${tool} cannot be checked, so it is refused.`;
};
