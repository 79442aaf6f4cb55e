import {
  type Explanation,
  type ReadAgent,
  type ToolTable,
  withFields,
  withIgnoredLists,
} from "@rolecast/plugin-kit";
import { ALL_TOOLS, diagnostic, type Report } from "@rolecast/schema";
import { CLI_TOOLS } from "./tools.js";

const LISTS_IGNORED: Explanation = {
  cause: "DeepAgents reads no tools from a Markdown file, so the sub-agent has all of them.",
  remedy: "Import the agent and build it for the deepagents target, which enforces a list.",
};

/** A table for reading, in which `delete` grants nothing: as `Write` it could create files elsewhere. */
export function forReading(table: ToolTable): ToolTable {
  const { delete: _, ...aliases } = table.aliases ?? {};
  return { ...table, aliases };
}

/** Sorts a Markdown agent's frontmatter, and takes a tool list as it was meant. Gives nothing after an error. */
export function withPortableKeys(document: ReadAgent, host: string, report: Report): ReadAgent | undefined {
  const plain = withFields(document, ["name", "description"]);
  const { skills, ...keys } = plain.keys;
  if (keys.model === "inherit") delete keys.model;
  const sorted = withSkills({ ...plain, keys }, skills, report);
  const agent = withIgnoredLists(sorted, host, forReading(CLI_TOOLS), report);
  if (!agent || agent === sorted) return agent;
  return { ...agent, asItStands: { grant: ALL_TOOLS, ifWidened: LISTS_IGNORED } };
}

/** Adds a `skills` key, which is a list or a comma string of folder names. DeepAgents loads skills on demand. */
export function withSkills(agent: ReadAgent, written: unknown, report: Report): ReadAgent {
  const items = [written ?? []].flat();
  if (!items.every((item) => typeof item === "string")) {
    const [message, hint] = [
      '"skills" must be a list of names, so it is left out.',
      "For example, skills: [style]",
    ];
    report(
      diagnostic("invalid-value", { message, hint, at: agent.origin.child("skills"), severity: "warning" }),
    );
    return agent;
  }
  const before = ((agent.fields.skills ?? []) as { id: string }[]).map(({ id }) => id);
  const ids = new Set([
    ...before,
    ...items.flatMap((item) => item.split(",").flatMap((id) => id.trim() || [])),
  ]);
  if (ids.size === 0) return agent;
  return { ...agent, fields: { ...agent.fields, skills: [...ids].map((id) => ({ id, preloaded: false })) } };
}
