import { resolve as resolvePath } from "node:path";

import { resolve } from "@rolecast/resolver";
import type { Diagnostic, Report, ResolvedAgent } from "@rolecast/schema";
import { Workspace } from "./disk/workspace.js";
import { type Compilation, compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { observe } from "./emit/observe.js";
import { type AgentProvenance, traceAgent } from "./provenance.js";
import { type AgentReport, createCollector } from "./result.js";
import { findAgent, isSameName } from "./sources/find-agent.js";
import { loadSources } from "./sources/load.js";
import { findProjectRoot, type Place } from "./sources/project.js";
import type { Sources } from "./sources/sources.js";

export interface ExplainOptions extends Place, TargetChoice {
  agent: string;
}

interface ExplainedTarget extends Omit<AgentReport, "name"> {
  /** The prompt as the host gets it, skills included. Null where it is switched off. */
  prompt: { bytes: number; lines: number } | null;
  /** From the project root. Some may serve other agents too. */
  files: string[];
}

export interface ExplainResult {
  /** Null when there is no such agent, or it has an error. */
  agent: (AgentProvenance & { built: boolean; replaces: string[] }) | null;
  targets: ExplainedTarget[];
  diagnostics: Diagnostic[];
}

/** What a target's row says already. */
const IN_THE_ROW = ["widened", "lost", "skipped"];

/** One agent of any level: where each of its values came from, and what each target makes of it. */
export async function explain(options: ExplainOptions): Promise<ExplainResult> {
  const { diagnostics, report } = createCollector();
  const root = findProjectRoot(options);
  const sources = loadSources(root, options, true, report);
  const { layers, config, own } = sources;
  const resolution = resolve(layers, report, { config, own, all: true });
  const agent = findAgent(options.agent, resolution, report);
  if (!agent) return { agent: null, targets: [], diagnostics: diagnostics.filter(isError) };

  // Other agents' mistakes are all in by now. Compiling meets them again, and the collector drops the repeats.
  const files = filesBehind(agent, sources);
  const unrelated = new Set(diagnostics.filter(({ file }) => file && !files.has(file)));
  for (const fault of options.extensions?.diagnostics ?? []) unrelated.delete(fault);
  const targets = await explainTargets(agent, sources, root, options, report);
  const replaces = resolution.listing.filter(
    ({ name, shadowed_by }) => shadowed_by && isSameName(name, agent.name),
  );
  return {
    agent: {
      ...traceAgent(agent),
      built: !!root && isBuilt(agent, sources),
      replaces: replaces.map(({ source }) => source),
    },
    targets,
    diagnostics: diagnostics.filter(
      (found) =>
        !unrelated.has(found) &&
        found.code !== "unlisted-agent" &&
        (isError(found) || !IN_THE_ROW.includes(found.code)),
    ),
  };
}

async function explainTargets(
  agent: ResolvedAgent,
  sources: Sources,
  root: string | undefined,
  options: ExplainOptions,
  report: Report,
): Promise<ExplainedTarget[]> {
  const prompts = new Map<string, string>();
  const adapters = options.adapters.map((adapter) =>
    observe(adapter, ({ prompt }) => prompts.set(adapter.name, prompt)),
  );
  const workspace = new Workspace(root ?? resolvePath(options.cwd ?? "."));
  const compilation = await compileSources(
    { ...sources, config: { ...sources.config, agents: [agent.name] } },
    { ...options, adapters },
    (path) => workspace.readText(path, report),
    report,
  );
  return compilation.agents.map(({ name: _, ...row }) => {
    const prompt = prompts.get(row.target);
    return {
      ...row,
      prompt: prompt ? { bytes: Buffer.byteLength(prompt), lines: prompt.split("\n").length } : null,
      files: compilation.hasWritten(row.target, agent.name) ? filesOf(agent, row.target, compilation) : [],
    };
  });
}

/** It was compiled alone, so every file is its own but the skills that the project installs anyway. */
function filesOf({ name, skills }: ResolvedAgent, target: string, { files, targets }: Compilation): string[] {
  const { adapter, out } = targets.find((one) => one.adapter.name === target) ?? {};
  const folder = `${out === "." ? "" : `${out}/`}${adapter?.folders.skills}/`;
  const isOtherSkill = (path: string): boolean =>
    path.startsWith(folder) && !skills.some(({ skill }) => path.startsWith(`${folder}${skill.slug}/`));
  const own = files.filter(
    (file) => file.targets.includes(target) && (file.agent === name || !isOtherSkill(file.path)),
  );
  return [...new Set(own.map(({ path }) => path))];
}

function filesBehind({ origin, ancestors, skills, body }: ResolvedAgent, { config }: Sources): Set<string> {
  const origins = [...ancestors, ...skills.map(({ skill }) => skill), config].map((one) => one.origin);
  return new Set([origin, ...origins, ...body].map(({ file }) => file));
}

function isBuilt({ name, level }: ResolvedAgent, { config, own }: Sources): boolean {
  if (level === "user" && !config.include_user) return false;
  return config.agents?.some((picked) => isSameName(picked, name)) ?? level === own;
}

function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
