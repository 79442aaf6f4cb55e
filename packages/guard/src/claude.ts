import { accessTo, capabilityOf } from "@rolecast/schema";
import { patternCheckFor } from "./patterns.js";
import type { Judge } from "./policy.js";

export const judgeClaude: Judge = ({ tool_name = "", tool_input = {} }, setting) => {
  const tool = tool_name === "Task" ? "Agent" : tool_name;
  const access = accessTo(setting.tools, tool);
  // Claude Code has applied the list already. What it adds of its own, such as ToolSearch, has no capability.
  if (!access) return capabilityOf(tool) || tool === "" ? `This agent may not use ${tool}.` : undefined;
  if (access.except.length > 0) return `This agent may not use ${tool}.`;
  if (!access.only) return undefined;
  const check = patternCheckFor(tool);
  return check
    ? check(tool_input, access.only, setting)
    : `A pattern on ${tool} cannot be checked, so it is refused.`;
};
