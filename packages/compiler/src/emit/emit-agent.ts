import type { EmitContext, EmittedAgent, Explanation } from "@rolecast/plugin-kit";
import { ALL_TOOLS, isRestricted, type Origin, watchErrors } from "@rolecast/schema";
import type { AgentReport } from "../result.js";
import type { CheckedAgent, EmitRun } from "./emit-run.js";
import { keysFor } from "./host-keys.js";
import { judge, skipped } from "./judge.js";
import { prepareAgent } from "./prepare.js";
import type { Outcome } from "./summary.js";
import type { Target } from "./targets.js";
import { decideWidening, type Widening } from "./widen-policy.js";

/** What is the same for every agent of one target. */
export interface TargetRun {
  target: Target;
  run: EmitRun;
  context: EmitContext;
  /** The installed skills that run a shell command when they are loaded. */
  shellSkills: readonly string[];
}

export interface AgentResult {
  outcomes: Outcome[];
  row: AgentReport;
  /** Set when its files were added. */
  emitted?: EmittedAgent;
}

const SWITCHED_OFF: Explanation = {
  cause: "It is switched off for this target.",
  remedy: "Remove the `false` under its `targets`.",
};

/** Adds one agent's files for one target. Gives nothing once it has reported an error. */
export function emitAgent(checked: CheckedAgent, targetRun: TargetRun): AgentResult | undefined {
  const { agent, hostKeys } = checked;
  const { target, run, context, shellSkills } = targetRun;
  const { adapter } = target;
  if (agent.targets[adapter.name] === false) return leaveOut(checked, targetRun, SWITCHED_OFF);

  const prepared = prepareAgent(agent, target, keysFor(adapter, hostKeys), run);
  if (!prepared) return undefined;
  const emission = watchErrors(run.report, (report) => adapter.emit(prepared.host, { ...context, report }));
  if (emission.failed) return undefined;
  if ("skip" in emission.value) return leaveOut(checked, targetRun, emission.value.skip);

  const standing = run.asItStands?.(agent.name, adapter.name);
  const output = standing ? { ...emission.value, ...standing } : emission.value;
  const row = judge({ name: agent.name, adapter, asked: agent.tools, output, shellSkills });
  if (prepared.lost.length > 0) row.lost = [...new Set([...row.lost, ...prepared.lost])];
  row.notes.push(...prepared.notes);
  const widening = decide(row, checked, targetRun);
  if (widening?.action === "skip") {
    const cause = `on_widen is skip, and the host would grant more than was asked. ${row.cause}`;
    return leaveOut(checked, targetRun, {
      cause,
      remedy: "Accept the gains with accept_gains to build it there.",
    });
  }
  const outcome = outcomeOf(row, checked, widening);
  outcome.unmappedModel = prepared.unmappedModel;
  const outcomes = [outcome];
  if (widening?.action === "error") return { row, outcomes };
  for (const file of output.files) run.outputs.add(target, file, { agent: agent.name, origin: agent.origin });
  return { row, outcomes, emitted: { agent: prepared.host, data: output.data } };
}

/** The status is about what the host loads, and it may load another target's copy of an agent that it lacks. */
function leaveOut(checked: CheckedAgent, targetRun: TargetRun, reason: Explanation): AgentResult {
  const { name, tools: asked, origin } = checked.agent;
  const { adapter } = targetRun.target;
  const row = skipped(name, adapter, reason);
  const outcomes: Outcome[] = reason === SWITCHED_OFF ? [] : [{ row, origin, severity: "warning" }];
  const borrowing = adapter.borrows?.find(({ target }) => targetRun.run.isWrittenFor(target, name));
  if (!borrowing) return { row, outcomes };

  const note = `Nothing is written for it here, but ${adapter.title} loads the copy for ${borrowing.target}.`;
  const output = {
    grant: (isRestricted(asked) && borrowing.grant?.(asked)) || ALL_TOOLS,
    ifWidened: {
      cause: `${note} ${borrowing.effect.cause}`,
      remedy: `Build it for ${adapter.name}, or leave it out for ${borrowing.target} too.`,
    },
    notes: [reason.cause, note],
  };
  const borrowed = judge({ name, adapter, asked, output, shellSkills: [] });
  return {
    row: borrowed,
    outcomes: [...outcomes, outcomeOf(borrowed, checked, decide(borrowed, checked, targetRun))],
  };
}

function decide(
  row: AgentReport,
  { agent, hostKeys }: CheckedAgent,
  { target, run }: TargetRun,
): Widening | undefined {
  const places = [hostKeys.get(target.adapter.name) ?? {}, agent, target.options, run.config];
  return decideWidening(row, places, run.onWiden);
}

function outcomeOf(row: AgentReport, { agent }: CheckedAgent, widening: Widening | undefined): Outcome {
  const origin: Origin = agent.origins.tools?.[0] ?? agent.origins.disallowed_tools?.[0] ?? agent.origin;
  if (!widening) return { row, origin };
  return { row, origin, gains: widening.gains, severity: widening.action === "error" ? "error" : "warning" };
}
