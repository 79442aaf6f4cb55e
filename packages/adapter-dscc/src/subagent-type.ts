import { accessTo, type ToolPolicy } from "@rolecast/schema";

const READ = ["Read", "Grep", "Glob"];
const WEB = ["WebFetch", "WebSearch"];

/** DSCC's fixed tool sets, narrowest first. `dscc-guide` is Explore with one more tool that no agent can ask for. */
const TYPES: Readonly<Record<string, readonly string[]>> = {
  Explore: [...READ, ...WEB, "Skill"],
  Plan: [...READ, ...WEB, "Skill", "TodoWrite"],
  Verification: [...READ, ...WEB, "Bash", "PowerShell", "TodoWrite"],
  "statusline-setup": [...READ, "Bash", "Write", "Edit"],
};

const NEEDS = [...READ, ...WEB, "Bash", "Write", "Edit"];
const COMFORTS = ["Skill", "TodoWrite"];

/** The narrowest `subagent_type` that has what the agent asks for. A to-do list is never worth a shell. */
export function narrowestType(policy: ToolPolicy): string {
  const has = (tools: readonly string[]) => (type: string) =>
    tools.every((tool) => !accessTo(policy, tool) || TYPES[type]?.includes(tool));
  const fitting = Object.keys(TYPES).filter(has(NEEDS));
  const readOnly = fitting.filter((type) => !TYPES[type]?.includes("Bash"));
  return readOnly.find(has(COMFORTS)) ?? fitting[0] ?? "general-purpose";
}
