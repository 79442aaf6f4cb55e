import { existsSync } from "node:fs";
import { join } from "node:path";
import { type ExtensionPlaces, readMarkdown, type SubagentSpec } from "@rolecast/plugin-kit";
import type { Report } from "@rolecast/schema";
import { readText } from "./settings.js";

/** As in DeepAgents, an agent that is registered without `skills` takes them from its `AGENTS.md`, if it has one. */
export function withListedSkills(
  spec: SubagentSpec,
  { project, user, home }: ExtensionPlaces,
  assistantId: string,
  report: Report,
): SubagentSpec {
  if (spec.skills !== undefined) return spec;
  const end = `subagents/${spec.name}/AGENTS.md`;
  const [inProject, inHome] = [`.deepagents/${end}`, `.deepagents/${assistantId}/${end}`];
  const found = [
    project && { file: inProject, path: join(project.root, inProject) },
    user && { file: `~/${inHome}`, path: join(home, inHome) },
  ].find((place) => place && existsSync(place.path));
  const text = found && readText(found.path, found.file, report);
  if (!found || text === undefined) return spec;
  const skills = readMarkdown({ ...found, text }, report)?.keys.skills;
  return skills ? { ...spec, skills } : spec;
}
