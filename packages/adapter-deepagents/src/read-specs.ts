import {
  type FoundAgent,
  type HostFile,
  type ReadAgent,
  type ToolTable,
  withToolList,
} from "@rolecast/plugin-kit";
import { diagnostic, fileOrigin, isMap, type Report } from "@rolecast/schema";
import { forReading, withSkills } from "./read-keys.js";
import { isSpec, parseEntries, type Spec } from "./specs.js";

export const SPECS_FILE = /(^|\/)subagents\.json$/;

/** The list that a build appends to a prompt, and will append again. */
const SKILL_LIST = /\n\n# Skills on demand\n\n.*\n(\n- .*)+$/;

/** The sound entries of a `subagents.json`. The code beside it is never read. */
export function specsIn({ file, text }: HostFile, report: Report): Spec[] {
  const entries = parseEntries(text);
  const at = { file };
  if (!entries) {
    const message = 'This is not JSON with a list of "subagents".';
    report(diagnostic("invalid-syntax", { message, hint: "Correct it, or build it again.", at }));
  }
  return (entries ?? []).filter((entry, index): entry is Spec => {
    if (isSpec(entry)) return true;
    const which = isMap(entry) && typeof entry.name === "string" ? `"${entry.name}"` : index + 1;
    const hint = 'It needs name, description, system_prompt, skills, and allowed_tools as a list or "all".';
    report(diagnostic("invalid-value", { message: `Sub-agent ${which} cannot be read.`, hint, at }));
    return false;
  });
}

export function readSpec(
  spec: Spec,
  { file }: HostFile,
  table: ToolTable,
  report: Report,
): ReadAgent | undefined {
  const { name, renamed_from, description, model, allowed_tools, skills, system_prompt } = spec;
  const agent: ReadAgent = {
    fields: { name: renamed_from ?? name, description },
    // To the middleware, a `*` in the list is just a name that no tool has.
    keys: { model, tools: allowed_tools === "all" ? "*" : allowed_tools.filter((tool) => tool !== "*") },
    prompt: skills.length > 0 ? system_prompt.replace(SKILL_LIST, "") : system_prompt,
    origin: fileOrigin(file),
  };
  return withToolList(withSkills(agent, skills, report), "tools", forReading(table), report);
}

export function identifySpecs(file: HostFile, report: Report): FoundAgent[] {
  return specsIn(file, report).map(({ name, description }) => ({ name, description }));
}
