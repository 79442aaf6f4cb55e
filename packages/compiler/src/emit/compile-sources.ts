import type { Adapter, ExtensionSet, ProjectInfo } from "@rolecast/plugin-kit";
import { createRenderer } from "@rolecast/renderer";
import { resolve } from "@rolecast/resolver";
import { compareText, hasErrors, type OnWiden, type Report, watchErrors } from "@rolecast/schema";
import { registeredFilters } from "../extensions/registered.js";
import { type AgentReport, ignore } from "../result.js";
import type { Sources } from "../sources/sources.js";
import type { CheckedAgent, EmitRun } from "./emit-run.js";
import { emitTargets } from "./emit-targets.js";
import { checkHostKeys } from "./host-keys.js";
import { checkPromptTools } from "./missing-tools.js";
import { type OutputFile, OutputSet } from "./outputs.js";
import { SkillFiles } from "./skills.js";
import { selectTargets, type Target, targetOf } from "./targets.js";

export interface TargetChoice {
  /** Every host that may be named. The first is the default target. */
  adapters: readonly Adapter[];
  /** Default: those of the config. */
  targets?: readonly string[] | undefined;
  /** Overrides `on_widen`. */
  onWiden?: OnWiden | undefined;
  /** Overrides the config's `guards`. */
  guards?: boolean | undefined;
  extensions?: ExtensionSet | undefined;
}

export interface Compilation {
  files: OutputFile[];
  agents: AgentReport[];
  /** The targets that were built. */
  targets: Target[];
  /** Those, and every adapter with its default options: all the folders that may hold our files. */
  territory: Target[];
  /** Whether the agent was built for the target, or left out there on purpose. */
  isSettled(target: string, agent: string): boolean;
  /** Whether the target has files for an agent, by its name, or for a skill, by its source. */
  hasWritten(target: string, owner: string): boolean;
  /** Whether the config, the extensions and the choice of targets are free of errors. */
  isSound: boolean;
}

/** Sources in, files and the enforcement report out. It touches the disk only through `readFile`. */
export async function compileSources(
  sources: Sources,
  choice: TargetChoice,
  readFile: EmitRun["readFile"],
  report: Report,
): Promise<Compilation> {
  const { layers, config, own } = sources;
  const { name = sources.name, version, description, author, tags, hooks, plugin } = config;
  const project: ProjectInfo = { name, version, description, author, tags, hooks, plugin };
  const extensionFaults = choice.extensions?.diagnostics ?? [];
  extensionFaults.forEach(report);
  const selection = watchErrors(report, (report) =>
    selectTargets(config, project, choice.adapters, choice.targets, report),
  );
  const resolution = resolve(layers, report, { config, own });

  const agents: CheckedAgent[] = [];
  const failed = [...resolution.failed];
  for (const agent of resolution.agents) {
    checkPromptTools(agent, report);
    const keys = watchErrors(report, (report) => checkHostKeys(agent, choice.adapters, report));
    if (keys.failed) failed.push(agent.name);
    else agents.push({ agent, hostKeys: keys.value });
  }

  const skills = [
    ...resolution.skills,
    ...agents.flatMap(({ agent }) => agent.skills.map(({ skill }) => skill)),
  ];
  const renderer = await createRenderer({
    sources: [...agents.flatMap(({ agent }) => agent.body), ...skills.map(({ body }) => body)],
    partials: resolution.partials,
    variables: config.variables,
    filters: registeredFilters(choice.extensions),
  });
  const noticeFor = (source: string): string => sources.noticeFor(source).replace(UNSAFE_IN_COMMENT, "_");
  const isGuarded = choice.guards ?? config.guards;
  const guard = isGuarded || sources.hasGuard ? (await import("@rolecast/guard")).guardProgram() : undefined;
  const run: Omit<EmitRun, "isWrittenFor"> = {
    asItStands: sources.asItStands,
    agents,
    failed,
    installed: resolution.skills,
    config,
    project,
    renderer,
    skills: new SkillFiles(renderer, noticeFor, report),
    outputs: new OutputSet(report),
    onWiden: choice.onWiden,
    guardFor: (target) => (isGuarded || sources.hasGuard?.(target) ? guard : undefined),
    noticeFor,
    readFile,
    report,
  };
  // A project that names its targets only on the command line has no others.
  const hasOthers = config.targets && choice.targets;
  const configured = hasOthers ? selectTargets(config, project, choice.adapters, undefined, ignore) : [];
  const results = emitTargets(selection.value, configured, run);
  const built = new Set(agents.map(({ agent }) => agent.name));
  return {
    files: run.outputs.files.sort((a, b) => compareText(a.path, b.path)),
    agents: selection.value
      .flatMap(({ adapter }) => results.get(adapter.name)?.rows ?? [])
      .sort((a, b) => compareText(a.name, b.name)),
    targets: selection.value,
    territory: [...selection.value, ...choice.adapters.map((adapter) => targetOf(adapter, project))],
    isSettled: (target, agent) => built.has(agent) && !results.get(target)?.kept.has(agent),
    hasWritten: (target, owner) => !!results.get(target)?.written.has(owner),
    isSound: !selection.failed && !sources.hasBrokenConfig && !hasErrors(extensionFaults),
  };
}

// A file's name must not end the comment that it is in, nor Claude Code's frontmatter.
const UNSAFE_IN_COMMENT = /[\p{C}\p{Zl}\p{Zp}]|-(?=--)/gu;
