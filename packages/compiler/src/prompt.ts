import { readFileSync } from "node:fs";
import { resolve as resolvePath } from "node:path";
import { decodeText, readTree } from "@rolecast/loader";
import { buildContext, createRenderer, type Message } from "@rolecast/renderer";
import { resolve } from "@rolecast/resolver";
import { type Diagnostic, diagnostic, hasErrors, type Report } from "@rolecast/schema";
import { registeredFilters } from "./extensions/registered.js";
import { parseHistory } from "./history.js";
import { createCollector } from "./result.js";
import { findAgent } from "./sources/find-agent.js";
import { findProjectRoot, loadSources, type Place } from "./sources/project.js";

export interface PromptOptions extends Place {
  agent: string;
  /** For `$ARGUMENTS` and `${1}`. */
  args?: string | undefined;
  /** These three name files, from `cwd`. */
  instructions?: string | undefined;
  memory?: string | undefined;
  history?: string | undefined;
}

export interface PromptResult {
  /** Empty after an error. */
  messages: Message[];
  diagnostics: Diagnostic[];
}

const BASE_PROMPT = "AGENTS.md";

/** The messages that an agent of any level would be sent. No model is called. */
export async function prompt(options: PromptOptions): Promise<PromptResult> {
  const root = findProjectRoot(options);
  const loading = createCollector();
  const { layers, config, own, hasBrokenConfig } = loadSources(root, options, true, loading.report);
  const resolution = resolve(layers, loading.report, { config, own, all: true });
  const agent = findAgent(options.agent, resolution, loading.report);
  if (!agent || hasBrokenConfig) {
    return { messages: [], diagnostics: loading.diagnostics.filter(({ severity }) => severity === "error") };
  }

  // Mistakes in other agents are no concern here.
  const { diagnostics, report } = createCollector();
  options.extensions?.diagnostics.forEach(report);
  const extensions = options.extensions?.found ?? [];
  const skills = agent.skills.map(({ skill }) => skill);
  const renderer = await createRenderer({
    sources: [...agent.body, ...skills.map(({ body }) => body)],
    partials: resolution.partials,
    variables: config.variables,
    filters: registeredFilters(options.extensions),
  });
  const read = (file: string | undefined): string | undefined =>
    file === undefined ? undefined : readNamed(file, options, report);
  const messages = buildContext({
    name: agent.name,
    prompt: agent.body.length > 0 ? renderer.invoke(agent, options.args ?? "", report) : undefined,
    base: [...(root ? readBasePrompt(root, report) : []), ...extensions.flatMap(({ prompts }) => prompts)],
    skills: skills.map((skill) => ({ name: skill.slug, text: renderer.skill(skill, report) ?? "" })),
    instructions: read(options.instructions)?.trimEnd(),
    memory: read(options.memory)?.trimEnd(),
    history: parseHistory(options.history ?? "", read(options.history) ?? "", report),
  });
  return { messages: hasErrors(diagnostics) ? [] : messages, diagnostics };
}

function readBasePrompt(root: string, report: Report): string[] {
  return readTree(root, [BASE_PROMPT], { label: "" }, report).flatMap(({ file, content }) => {
    const text = decodeText(file, content, report)?.trim();
    return text ? `## ${BASE_PROMPT}\n\n${text}` : [];
  });
}

function readNamed(file: string, { cwd = "." }: Place, report: Report): string | undefined {
  try {
    return decodeText(file, readFileSync(resolvePath(cwd, file)), report);
  } catch (error) {
    const message = `${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    report(diagnostic("unreadable", { message, hint: "Check the path.", at: { file } }));
    return undefined;
  }
}
