import {
  type FoundAgent,
  type HostFile,
  type ReadAgent,
  type ReadContext,
  type Reader,
  readPrompt,
} from "@rolecast/plugin-kit";
import { diagnostic, type Report, watchErrors } from "@rolecast/schema";
import { EXTENSION_SPECS, isFolderName, projectPlaces, SKILLS } from "./host.js";
import { withPortableKeys, withSkills } from "./read-keys.js";
import { identifySpecs, readSpec, SPECS_FILE, specsIn } from "./read-specs.js";
import { CLI_TOOLS } from "./tools.js";

const HOST = "The DeepAgents CLI";
const SUBAGENTS = ".deepagents/subagents";

/** The sub-agents whose prompt a Markdown file can replace. Any other needs an extension. */
const OVERRIDABLE = ["scout", "planner", "worker", "reviewer"];

/** The files of one sub-agent, by what follows its name, in the order in which they give the prompt. */
const ENDINGS = [".md", "/SYSTEM.md", "/system.md", "/AGENTS.md"];
const ENDING = /(\/(SYSTEM|system|AGENTS))?\.md$/;

export const extensionReader: Reader = {
  folders: [EXTENSION_SPECS, SUBAGENTS],
  skillFolders: [SKILLS],
  files: new RegExp(`${SPECS_FILE.source}|^[^/]+\\.md$|/(SYSTEM|system|AGENTS)\\.md$`),
  recognises: ({ path }) => SPECS_FILE.test(path) || /\/SYSTEM\.md$/.test(path),
  read: (file, context) => (SPECS_FILE.test(file.path) ? readSpecs(file, context) : readFiles(file, context)),
  // An extension's sub-agent runs in place of the CLI's own, whatever file gives that one its prompt.
  search: (machine) => [
    ...projectPlaces(machine, EXTENSION_SPECS),
    { root: machine.home, paths: [EXTENSION_SPECS], level: "user" },
    ...projectPlaces(machine, SUBAGENTS),
    { root: `${machine.home}/.deepagents/agent`, paths: ["subagents"], level: "user" },
  ],
  identify,
};

function readSpecs(file: HostFile, context: ReadContext): ReadAgent[] {
  return specsIn(file, context.report).flatMap((spec) => {
    const agent = readSpec(spec, file, CLI_TOOLS, context.report);
    const others = isFolderName(spec.name) ? filesOf(`${SUBAGENTS}/${spec.name}`, context) : [];
    return (agent && withOtherFiles(agent, file, others, context.report)) ?? [];
  });
}

/** Gives the whole sub-agent for the file that holds its prompt, and nothing for its other files. */
function readFiles(file: HostFile, context: ReadContext): ReadAgent | undefined {
  const { report, readFile } = context;
  const name = nameOf(file);
  const [first = file, ...others] = filesOf(file.path.replace(ENDING, ""), context);
  const specs = readFile(EXTENSION_SPECS);
  if (!isSameFile(first, file) || (specs && specsIn(specs, () => {}).some((spec) => spec.name === name)))
    return undefined;

  const document = readPrompt(file, report);
  if (document && isSkillsFile(file) && !document.prompt.trim() && !document.keys.description) {
    const message = `This file only adds to a sub-agent "${name}" that is defined in code.`;
    const hint = "Put its prompt in a SYSTEM.md beside this file.";
    report(diagnostic("not-an-agent", { message, hint, at: document.origin }));
    return undefined;
  }
  const agent = document && withPortableKeys(document, HOST, report);
  if (!agent) return undefined;
  // The CLI goes by the path, whatever the frontmatter says.
  const title = agent.fields.name === name ? undefined : agent.fields.name;
  return withOtherFiles({ ...agent, fields: { ...agent.fields, name, title } }, file, others, report);
}

/** Adds what an `AGENTS.md` says. Gives nothing when a file cannot be read, since it may hold a restriction. */
function withOtherFiles(
  main: ReadAgent,
  file: HostFile,
  others: readonly HostFile[],
  report: Report,
): ReadAgent | undefined {
  let agent: ReadAgent | undefined = { ...main, parts: [file, ...others].map(({ path }) => ({ path })) };
  for (const other of others.filter(({ text }) => text.trim())) {
    const { value: document, failed } = watchErrors(report, (report) => readPrompt(other, report));
    if (failed || !agent) return undefined;
    if (document?.prompt.trim()) {
      const message = `${HOST} takes this sub-agent's prompt from ${file.file}, so the text here is left behind.`;
      const hint = "Move what you need of it into that prompt.";
      report(diagnostic("not-converted", { message, hint, at: document.origin }));
    }
    if (document && isSkillsFile(other)) agent = withKeysOf(document, agent, report);
  }
  return agent;
}

function withKeysOf(document: ReadAgent, agent: ReadAgent, report: Report): ReadAgent | undefined {
  const { name: _, description, skills, ...keys } = document.keys;
  const fields = { description, ...agent.fields };
  const merged = withPortableKeys(
    withSkills({ ...agent, fields, keys, origin: document.origin }, skills, report),
    HOST,
    report,
  );
  return merged && { ...merged, keys: { ...merged.keys, ...agent.keys }, origin: agent.origin };
}

function identify(file: HostFile, { report }: ReadContext): FoundAgent[] {
  if (SPECS_FILE.test(file.path)) return identifySpecs(file, report);
  const document = isSkillsFile(file) ? undefined : readPrompt(file, report);
  if (!document) return [];
  const [name, { description }] = [nameOf(file), document.keys];
  if (OVERRIDABLE.includes(name))
    return [{ name, description: typeof description === "string" ? description : "" }];
  const message = `${HOST} does not load this file: Markdown only replaces the prompt of ${OVERRIDABLE.join(", ")}.`;
  const hint = "Import it, and a build writes the extension that adds it.";
  report(diagnostic("not-an-agent", { message, hint, at: document.origin, severity: "warning" }));
  return [];
}

function filesOf(base: string, { readFile }: ReadContext): HostFile[] {
  const files = ENDINGS.flatMap((ending) => readFile(base + ending) ?? []);
  return files.filter((file, index) => files.findIndex((other) => isSameFile(file, other)) === index);
}

// Where the file system ignores case, one file answers to both `SYSTEM.md` and `system.md`.
function isSameFile(a: HostFile, b: HostFile): boolean {
  return a.path.toLowerCase() === b.path.toLowerCase() && a.text === b.text;
}

function isSkillsFile({ path }: HostFile): boolean {
  return path.endsWith("/AGENTS.md");
}

function nameOf({ path }: HostFile): string {
  return path.replace(ENDING, "").replace(/^.*\//, "");
}
