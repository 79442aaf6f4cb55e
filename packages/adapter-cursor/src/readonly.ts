import { ALL_TOOLS, accessTo, capabilityOf, isDenied, TOOL_NAMES, type ToolPolicy } from "@rolecast/schema";

const WRITING = TOOL_NAMES.filter((tool) => capabilityOf(tool) === "write");

/** `readonly` takes the editing tools, and nothing else away: the shell stays, for commands that only read. */
export function grantOf(isReadonly: boolean): ToolPolicy {
  return isReadonly ? { allow: "all", deny: WRITING } : ALL_TOOLS;
}

/** The editing tools come and go together, so to deny one, even for a pattern, is to deny them all. */
export function deniesWriting(policy: ToolPolicy): boolean {
  return WRITING.some((tool) => isDenied(policy, tool));
}

export function needsReadonly(policy: ToolPolicy): boolean {
  return deniesWriting(policy) || !WRITING.some((tool) => accessTo(policy, tool));
}
