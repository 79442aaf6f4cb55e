import { loadLayer } from "@rolecast/loader";
import { resolve } from "@rolecast/resolver";
import { type Diagnostic, diagnostic, hasErrors, type Report, slugify } from "@rolecast/schema";
import { applySteps } from "../disk/apply.js";
import { planNewFile } from "../disk/new-file.js";
import type { Step } from "../disk/step.js";
import { Workspace } from "../disk/workspace.js";
import { createCollector } from "../result.js";
import { planConfigAdditions } from "../sources/config-file.js";
import { isSameName } from "../sources/find-agent.js";
import { loadSources } from "../sources/load.js";
import { type Place, PROJECT_FOLDER, requireProjectRoot } from "../sources/project.js";
import { loadLevel, type Sources } from "../sources/sources.js";
import { type AgentDraft, draftEntry, draftFile } from "./draft.js";
import type { ScaffoldResult } from "./result.js";

export interface CreateAgentOptions extends AgentDraft, Place {
  dryRun?: boolean | undefined;
}

/** Adds an agent to the project, if it is valid there and its name is free. */
export function createAgent(options: CreateAgentOptions): ScaffoldResult {
  const { name, custom } = options;
  const { diagnostics, report } = createCollector();
  const stopped = { files: [], diagnostics };
  const root = requireProjectRoot(options, report);
  if (!root) return stopped;
  const earlier = createCollector();
  const sources = loadSources(root, options, false, earlier.report);
  if (sources.hasBrokenConfig) return { files: [], diagnostics: earlier.diagnostics };
  checkName(name, sources, report);
  if (hasErrors(diagnostics)) return stopped;

  const workspace = new Workspace(root);
  const path = `${PROJECT_FOLDER}/agents/${slugify(name)}.md`;
  const file = custom ? undefined : planNewFile(path, draftFile(options), workspace, report);
  const isListed = sources.config.agents?.some((other) => isSameName(other, name)) ?? true;
  const additions = {
    agents: isListed ? [] : [name],
    customAgents: custom ? { [name]: draftEntry(options) } : {},
  };
  const config =
    custom || !isListed ? planConfigAdditions(sources.config, additions, workspace, report) : undefined;
  if (!hasErrors(diagnostics)) tryOut(name, { file, config }, sources, earlier.diagnostics, report);
  if (hasErrors(diagnostics)) return stopped;

  const steps = [file, config].flatMap((step) => step ?? []);
  if (!options.dryRun && !applySteps(steps, workspace.root, report)) return stopped;
  return { files: steps.map(({ path, action }) => ({ path, action })), diagnostics };
}

function checkName(name: string, { layers }: Sources, report: Report): void {
  const slug = slugify(name);
  const namesake = layers
    .flatMap(({ level, agents }) => (level === "project" ? agents : []))
    .find((other) => slugify(other.name) === slug);
  if (!/^[\p{L}\p{N}][^/\\]*$/u.test(name)) {
    const message = `${JSON.stringify(name)} cannot be an agent's name.`;
    report(
      diagnostic("invalid-value", { message, hint: "Start it with a letter or a digit, and use no slash." }),
    );
  } else if (namesake) {
    const message = `The project has an agent "${namesake.name}" already.`;
    report(
      diagnostic("duplicate-name", {
        message,
        hint: "Edit it, or choose another name.",
        at: namesake.origin,
      }),
    );
  }
}

/** Resolves the project as the planned text would leave it, and reports what that text brings about. */
function tryOut(
  name: string,
  { file, config }: Record<"file" | "config", Step | undefined>,
  sources: Sources,
  loadProblems: readonly Diagnostic[],
  report: Report,
): void {
  const before = [...loadProblems];
  resolve(sources.layers, (found) => before.push(found), sources);

  const { diagnostics: after, report: collect } = createCollector();
  const asSource = ({ path, after = Buffer.alloc(0) }: Step) => ({
    path: path.slice(path.indexOf("/") + 1),
    file: path,
    content: after,
  });
  const added = [...loadLayer("project", file ? [asSource(file)] : [], collect).agents];
  const edited = config && loadLevel("project", [], asSource(config), collect);
  added.push(...(edited?.layer.agents.filter((agent) => agent.name === name) ?? []));
  const layers = sources.layers.map((layer) =>
    layer.level === "project" ? { ...layer, agents: [...layer.agents, ...added] } : layer,
  );
  const { agents } = resolve(layers, collect, { config: edited?.config ?? sources.config });

  // Mistakes elsewhere are the next build's to report.
  const keyOf = ({ code, file, message }: Diagnostic): string => [code, file, message].join("\0");
  const known = new Set(before.map(keyOf));
  const fresh = after.filter((found) => !known.has(keyOf(found)));
  // They have no place to point at, since the text is not on disk.
  for (const { code, severity, message, hint } of fresh) report({ code, severity, message, hint });
  if (hasErrors(fresh) || agents.some((agent) => agent.name === name)) return;
  for (const found of before) if (found.severity === "error") report(found);
  const message = `"${name}" would not build.`;
  report(diagnostic("invalid-value", { message, hint: "Correct its parent, its skills or its name." }));
}
