import type { EmitContext } from "@rolecast/plugin-kit";
import type { ResolvedSkill } from "@rolecast/schema";
import type { AgentReport } from "../result.js";
import { type AgentResult, emitAgent } from "./emit-agent.js";
import type { EmitRun } from "./emit-run.js";
import { summarise } from "./summary.js";
import type { Target } from "./targets.js";

export interface TargetResult {
  rows: AgentReport[];
  /** The names of the agents that were written, and the source files of the skills. */
  written: ReadonlySet<string>;
  /** Agents with an error here. What an earlier build wrote for them stays. */
  kept: ReadonlySet<string>;
}

/** Adds one target's files to `run.outputs`. */
export function emitTarget(target: Target, run: EmitRun): TargetResult {
  const { adapter, out } = target;
  const files = (adapter.needs ?? []).map((path) => [path, run.readFile(`${out}/${path}`)]);
  const context: EmitContext = {
    project: run.project,
    files: Object.fromEntries(files.filter(([, text]) => text !== undefined)),
    guard: run.guardFor(target),
    report: run.report,
  };
  const skills = installSkills(target, run);
  const shellSkills = skills.filter((skill) => run.skills.runsShell(skill)).map(({ slug }) => slug);

  const results: AgentResult[] = [];
  const kept = new Set(run.failed);
  for (const checked of run.agents) {
    const result = emitAgent(checked, { target, run, context, shellSkills });
    if (result) results.push(result);
    if (!result || result.outcomes.some(({ severity }) => severity === "error")) kept.add(checked.agent.name);
  }
  const emitted = results.flatMap((result) => result.emitted ?? []);
  for (const file of adapter.finish?.(emitted, { ...context, kept }) ?? []) run.outputs.add(target, file);
  summarise(
    adapter.name,
    results.flatMap(({ outcomes }) => outcomes),
  ).forEach(run.report);
  const written = [...emitted.map(({ agent }) => agent.name), ...skills.map(({ origin }) => origin.file)];
  return { rows: results.map(({ row }) => row), written: new Set(written), kept };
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
