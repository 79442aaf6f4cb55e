import {
  type FoundAgent,
  type HostFile,
  type ReadAgent,
  type ReadContext,
  type Reader,
  readMarkdown,
} from "@rolecast/plugin-kit";
import { diagnostic } from "@rolecast/schema";
import { CODE_AGENTS, projectPlaces, SKILLS } from "./host.js";
import { withPortableKeys } from "./read-keys.js";

export const codeReader: Reader = {
  folders: [CODE_AGENTS],
  skillFolders: [SKILLS],
  // The host passes over a loose `<name>.md`, but its author meant it as an agent.
  files: /(^|\/)AGENTS\.md$|^[^/]+\.md$/,
  recognises: ({ path }) => /(^|\/)AGENTS\.md$/.test(path),
  read,
  search: (machine) => [
    ...projectPlaces(machine, CODE_AGENTS),
    { root: `${machine.home}/.deepagents/agent`, paths: ["agents"], level: "user" },
  ],
  identify,
};

function read(file: HostFile, { report }: ReadContext): ReadAgent | undefined {
  const document = readMarkdown(file, report);
  const agent = document && withPortableKeys(document, "DeepAgents Code", report);
  return agent && { ...agent, fields: { ...agent.fields, name: agent.fields.name || folderOf(file) } };
}

function identify(file: HostFile, { report }: ReadContext): FoundAgent[] {
  const { name = folderOf(file), description, model } = readMarkdown(file, () => {})?.keys ?? {};
  const isInPlace = /(^|\/)agents\/[^/]+\/AGENTS\.md$/.test(file.path) && file.text.startsWith("---");
  if (isInPlace && isFilled(name) && isFilled(description) && typeof (model ?? "") === "string")
    return [{ name, description }];
  const message = "DeepAgents Code does not load this file.";
  const hint = "It must be agents/<name>/AGENTS.md, and start with frontmatter that has a description.";
  report(diagnostic("missing-key", { message, hint, at: { file: file.file }, severity: "warning" }));
  return [];
}

function folderOf({ path }: HostFile): string | undefined {
  return /([^/]+)\/AGENTS\.md$/.exec(path)?.[1];
}

function isFilled(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
