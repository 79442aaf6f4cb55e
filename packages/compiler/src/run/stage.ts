import { readFileSync } from "node:fs";
import { resolve as resolvePath } from "node:path";
import { decodeText, readTree } from "@rolecast/loader";
import { buildContext, type ContextParts, createRenderer, type Message } from "@rolecast/renderer";
import { type Resolution, resolve } from "@rolecast/resolver";
import { type Config, diagnostic, type Report, type ResolvedAgent, watchErrors } from "@rolecast/schema";
import { registeredFilters } from "../extensions/registered.js";
import { createCollector } from "../result.js";
import { findAgent } from "../sources/find-agent.js";
import { loadSources } from "../sources/load.js";
import { findProjectRoot, type Place } from "../sources/project.js";
import { parseHistory } from "./history.js";

/** The three name files, from `cwd`. */
export interface ContextFiles {
  instructions?: string | undefined;
  memory?: string | undefined;
  history?: string | undefined;
}

/** What every agent of one `prompt` or run draws on. */
export interface Stage {
  root: string | undefined;
  config: Config;
  resolution: Resolution;
  /** The agents that were asked for by name, in that order. */
  named: ResolvedAgent[];
  base: string[];
  /** From the context files. Only the agent that is run gets them. */
  extras: Pick<ContextParts, "instructions" | "memory" | "history">;
  contextOf(
    agent: ResolvedAgent,
    call: { args: string; verbatim?: boolean } & Stage["extras"],
    report: Report,
  ): Promise<Message[] | undefined>;
}

const BASE_PROMPT = "AGENTS.md";

/** Loads every level. Gives nothing once it has reported an error. */
export function setStage(
  options: Place & ContextFiles,
  names: readonly string[],
  report: Report,
): Stage | undefined {
  const root = findProjectRoot(options);
  // Mistakes in other agents are no concern here, unless they may be why one is missing.
  const loading = createCollector();
  const { layers, config, own, hasBrokenConfig } = loadSources(root, options, true, loading.report);
  const resolution = resolve(layers, loading.report, { config, own, all: true });
  const named = names.flatMap((name) => findAgent(name, resolution, loading.report) ?? []);
  if (named.length < names.length || hasBrokenConfig) {
    loading.diagnostics.filter(({ severity }) => severity === "error").forEach(report);
    return undefined;
  }

  const { value: shared, failed } = watchErrors(report, (report) => {
    options.extensions?.diagnostics.forEach(report);
    const registered = (options.extensions?.found ?? []).flatMap(({ prompts }) => prompts);
    return {
      base: [...(root ? readBasePrompt(root, report) : []), ...registered],
      extras: readExtras(options, report),
    };
  });
  if (failed) return undefined;

  const contextOf: Stage["contextOf"] = async (agent, { args, verbatim, ...extras }, report) => {
    const skills = agent.skills.map(({ skill }) => skill);
    const renderer = await createRenderer({
      sources: [...agent.body, ...skills.map(({ body }) => body)],
      partials: resolution.partials,
      variables: config.variables,
      filters: registeredFilters(options.extensions),
    });
    const { value, failed } = watchErrors(report, (report) =>
      buildContext({
        name: agent.name,
        prompt: agent.body.length > 0 ? renderer.invoke(agent, { args, verbatim }, report) : undefined,
        base: shared.base,
        skills: skills.map((skill) => ({ name: skill.slug, text: renderer.skill(skill, report) ?? "" })),
        ...extras,
      }),
    );
    return failed ? undefined : value;
  };
  return { root, config, resolution, named, ...shared, contextOf };
}

function readBasePrompt(root: string, report: Report): string[] {
  return readTree(root, [BASE_PROMPT], { label: "" }, report).flatMap(({ file, content }) => {
    const text = decodeText(file, content, report)?.trim();
    return text ? `## ${BASE_PROMPT}\n\n${text}` : [];
  });
}

function readExtras(options: Place & ContextFiles, report: Report): Stage["extras"] {
  const read = (file: string | undefined): string | undefined => {
    if (file === undefined) return undefined;
    try {
      return decodeText(file, readFileSync(resolvePath(options.cwd ?? ".", file)), report)?.trimEnd();
    } catch (error) {
      const message = `${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`;
      report(diagnostic("unreadable", { message, hint: "Check the path.", at: { file } }));
      return undefined;
    }
  };
  return {
    instructions: read(options.instructions),
    memory: read(options.memory),
    history: parseHistory(options.history ?? "", read(options.history) ?? "", report),
  };
}
