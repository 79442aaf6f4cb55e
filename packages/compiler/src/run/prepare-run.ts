import { resolve } from "node:path";
import type { Cast, CastMember, Lead, RunEvents } from "@rolecast/plugin-kit";
import { buildContext } from "@rolecast/renderer";
import {
  ALL_TOOLS,
  accessTo,
  type Diagnostic,
  diagnostic,
  listSome,
  type Report,
  type ResolvedAgent,
} from "@rolecast/schema";
import { fire } from "../extensions/events.js";
import { createCollector } from "../result.js";
import { isSameName } from "../sources/find-agent.js";
import type { Place } from "../sources/project.js";
import { RUNTIME } from "./runtime-name.js";
import { type ContextFiles, type Stage, setStage } from "./stage.js";

export interface PrepareRunOptions extends Place, ContextFiles {
  agent: string | Lead;
}

export interface PrepareRunResult {
  /** Absent after an error. */
  cast?: Cast;
  diagnostics: Diagnostic[];
}

/** Gathers what `@rolecast/runtime` needs to run an agent of any level. No model is called. */
export function prepareRun(options: PrepareRunOptions): PrepareRunResult {
  const { diagnostics, report } = createCollector();
  const { agent, extensions } = options;
  const stage = setStage(options, typeof agent === "string" ? [agent] : agent.delegates, report);
  if (!stage) return { diagnostics };
  if (typeof agent === "string") reportBroken(stage, report);
  else reportReplaced(stage, options, report);
  const found = extensions?.found ?? [];
  const cast: Cast = {
    root: stage.root ?? resolve(options.cwd ?? "."),
    ...(typeof agent === "string"
      ? castAround(stage.named[0] as ResolvedAgent, stage)
      : castUnder(agent, stage)),
    models: stage.config.models?.[RUNTIME] ?? {},
    tools: found.flatMap(({ tools }) => tools),
    middleware: found.flatMap(({ middleware }) => middleware),
    fire: (event, payload, context, report) =>
      fire<keyof RunEvents>(extensions, event, () => payload, report, context),
  };
  return { cast, diagnostics };
}

type Members = Pick<Cast, "agent" | "leadTools" | "delegates">;

function castAround(agent: ResolvedAgent, stage: Stage): Members {
  const others = stage.resolution.agents.filter((other) => other !== agent);
  return {
    agent: {
      ...memberOf(agent, stage),
      context: (args, report) => stage.contextOf(agent, { args, ...stage.extras }, report),
    },
    delegates: others.map((other) => memberOf(other, stage)),
  };
}

function castUnder({ name, prompt, tools = [] }: Lead, stage: Stage): Members {
  const messages = buildContext({ name, prompt, base: stage.base, ...stage.extras });
  return {
    agent: { name, description: "", tools: ALL_TOOLS, settings: {}, context: async () => messages },
    leadTools: tools,
    delegates: stage.named.map((agent) => memberOf(agent, stage)),
  };
}

function memberOf(agent: ResolvedAgent, stage: Stage): CastMember {
  const { name, description, model, tools, settings, origin } = agent;
  // A delegate's task may quote anything, so it is no template.
  const context: CastMember["context"] = (args, report) =>
    stage.contextOf(agent, { args, verbatim: true }, report);
  return { name, description, model, tools, settings, origin, context };
}

function reportBroken({ named, resolution: { failed } }: Stage, report: Report): void {
  if (failed.length === 0 || !named.some(({ tools }) => accessTo(tools, "Agent"))) return;
  const message = `These agents have errors, so they cannot be delegated to: ${listSome(failed)}.`;
  report(diagnostic("not-in-run", { message, hint: "`rolecast list` shows the errors." }));
}

/** A command may count on the tools of its own agents, so the user hears when another stands in. */
function reportReplaced({ named, resolution }: Stage, { extensions }: Place, report: Report): void {
  for (const { name, origin, ancestors } of named) {
    // One that extends it was written to stand in for it.
    if (ancestors.some((ancestor) => isSameName(ancestor.name, name))) continue;
    const replaced = resolution.listing.filter((row) => row.shadowed_by && isSameName(row.name, name));
    const owner = extensions?.found.find((one) => replaced.some(({ source }) => source === one.source));
    if (!owner) continue;
    const message = `Your "${name}" runs in place of the one from "${owner.name}", with its own tools.`;
    const hint = `Rename it, or give it \`extends: ${name}\` to build on the extension's.`;
    report(diagnostic("replaced-agent", { message, hint, at: { file: origin.file } }));
  }
}
