import type { EmitContext, EmittedAgent, Explanation, ProjectInfo } from "@rolecast/plugin-kit";
import { type OnWiden, type ResolvedAgent, type ResolvedSkill, watchErrors } from "@rolecast/schema";
import type { AgentReport } from "../result.js";
import { type HostKeys, keysFor } from "./host-keys.js";
import { judge, skipped } from "./judge.js";
import type { OutputSet } from "./outputs.js";
import { type PrepareContext, prepareAgent } from "./prepare.js";
import { type Outcome, summarise } from "./summary.js";
import type { Target } from "./targets.js";
import { decideWidening } from "./widen-policy.js";

export interface CheckedAgent {
  agent: ResolvedAgent;
  hostKeys: ReadonlyMap<string, HostKeys>;
}

export interface EmitRun extends PrepareContext {
  agents: readonly CheckedAgent[];
  /** Agents that are defined, but have an error. */
  failed: readonly string[];
  /** Skills that are installed whether or not an agent lists them. */
  installed: readonly ResolvedSkill[];
  project: ProjectInfo;
  onWiden: OnWiden | undefined;
  outputs: OutputSet;
  /** The text of a file, by its path from the project root. */
  readFile(path: string): string | undefined;
}

export interface TargetResult {
  rows: AgentReport[];
  /** Agents with an error here. What an earlier build wrote for them stays. */
  kept: ReadonlySet<string>;
}

const SWITCHED_OFF: Explanation = {
  cause: "It is switched off for this target.",
  remedy: "Remove the `false` under its `targets`.",
};

/** Adds one target's files to `run.outputs`. */
export function emitTarget(target: Target, run: EmitRun): TargetResult {
  const { adapter, out } = target;
  const files = (adapter.needs ?? []).map((path) => [path, run.readFile(`${out}/${path}`)]);
  const context: EmitContext = {
    project: run.project,
    files: Object.fromEntries(files.filter(([, text]) => text !== undefined)),
    report: run.report,
  };
  const skills = installSkills(target, run);
  const shellSkills = skills.filter((skill) => run.skills.runsShell(skill)).map(({ slug }) => slug);

  const outcomes: Outcome[] = [];
  const emitted: EmittedAgent[] = [];
  const kept = new Set(run.failed);
  for (const checked of run.agents) {
    const result = emitAgent(checked, target, shellSkills, context, run);
    if (result) outcomes.push(result.outcome);
    if (result?.emitted) emitted.push(result.emitted);
    if (!result || result.outcome.severity === "error") kept.add(checked.agent.name);
  }
  for (const file of adapter.finish?.(emitted, { ...context, kept }) ?? []) run.outputs.add(target, file);
  summarise(adapter.name, outcomes).forEach(run.report);
  return { rows: outcomes.map(({ row }) => row), kept };
}

/** A preloaded skill is in the prompt already, so it is copied only for its supporting files. */
function installSkills(target: Target, run: EmitRun): ResolvedSkill[] {
  const { name, folders } = target.adapter;
  if (!folders.skills) return [];
  const used = run.agents
    .filter(({ agent }) => agent.targets[name] !== false)
    .flatMap(({ agent }) =>
      agent.skills.filter(({ skill, preloaded }) => !preloaded || skill.files.length > 0),
    );
  const skills = [...new Set([...run.installed, ...used.map(({ skill }) => skill)])];
  for (const skill of skills) {
    for (const file of run.skills.filesOf(skill, folders.skills))
      run.outputs.add(target, file, { origin: skill.origin });
  }
  return skills;
}

function emitAgent(
  { agent, hostKeys }: CheckedAgent,
  target: Target,
  shellSkills: readonly string[],
  context: EmitContext,
  run: EmitRun,
): { outcome: Outcome; emitted?: EmittedAgent } | undefined {
  const { adapter } = target;
  const { name, tools: asked } = agent;
  const origin = agent.origins.tools?.[0] ?? agent.origins.disallowed_tools?.[0] ?? agent.origin;
  if (agent.targets[adapter.name] === false)
    return { outcome: { row: skipped(name, adapter, SWITCHED_OFF), origin } };

  const keys = keysFor(adapter, hostKeys);
  const prepared = prepareAgent(agent, target, keys, run);
  if (!prepared) return undefined;
  const { value: output, failed } = watchErrors(run.report, (report) =>
    adapter.emit(prepared.host, { ...context, report }),
  );
  if (failed) return undefined;
  if ("skip" in output) {
    return {
      outcome: { row: skipped(name, adapter, output.skip), origin: agent.origin, severity: "warning" },
    };
  }

  const row = judge({ name, adapter, asked, output, shellSkills });
  row.lost = [...new Set([...row.lost, ...prepared.lost])];
  row.notes.push(...prepared.notes);
  const widening = decideWidening(row, [keys, agent, target.options, run.config], run.onWiden);
  if (widening?.action === "skip") {
    const cause = `on_widen is skip, and the host would grant more than was asked. ${row.cause}`;
    const remedy = "Accept the gains with accept_gains to build it there.";
    return { outcome: { row: skipped(name, adapter, { cause, remedy }), origin, severity: "warning" } };
  }
  const outcome: Outcome = { row, origin, gains: widening?.gains, unmappedModel: prepared.unmappedModel };
  if (widening?.action === "error") return { outcome: { ...outcome, severity: "error" } };

  for (const file of output.files) run.outputs.add(target, file, { agent: name, origin: agent.origin });
  return {
    outcome: widening ? { ...outcome, severity: "warning" } : outcome,
    emitted: { agent: prepared.host, data: output.data },
  };
}
