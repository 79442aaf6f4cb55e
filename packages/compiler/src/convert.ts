import { resolve } from "node:path";
import { hasErrors, watchErrors } from "@rolecast/schema";
import { applySteps } from "./disk/apply.js";
import { planChanges } from "./disk/plan.js";
import { toChange } from "./disk/step.js";
import { Workspace } from "./disk/workspace.js";
import { compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { asSources } from "./hosts/as-sources.js";
import { type HostChoice, readHosts } from "./hosts/read-hosts.js";
import { type BuildResult, createCollector } from "./result.js";

export interface ConvertOptions extends HostChoice, TargetChoice {
  targets: readonly string[];
  /** The folder to write in, as if it were a project's root. */
  out: string;
  dryRun?: boolean | undefined;
  /** Replaces files that are in `out` already and differ. */
  force?: boolean | undefined;
}

/**
 * Exports one host's agents to others. A file that cannot be read is reported, and the rest go through.
 * It keeps no lock: one would make `out` a project, whose first build would find every file stale.
 */
export async function convert(options: ConvertOptions): Promise<BuildResult> {
  const { diagnostics, report } = createCollector();
  const project = readHosts(options, report, { isCopy: true });
  if (!project) return { files: [], agents: [], diagnostics };

  const workspace = new Workspace(resolve(options.cwd ?? ".", options.out));
  // Converted agents are most often meant for the project that they came from.
  const origin = new Workspace(project.root);
  const readFile = (path: string): string | undefined =>
    workspace.readText(path, report) ?? origin.readText(path, report);
  const sources = asSources(project, options.cwd);
  const compilation = await compileSources(sources, options, readFile, report);
  const planOptions = {
    lock: [],
    force: !!options.force,
    covers: () => true,
    hasErrors: hasErrors(diagnostics),
  };
  const { value: plan, failed } = watchErrors(report, (report) =>
    planChanges(compilation, workspace, planOptions, report),
  );
  const isDone =
    compilation.isSound && !failed && (options.dryRun || applySteps(plan.steps, workspace.root, report));
  return { files: isDone ? plan.steps.map(toChange) : [], agents: compilation.agents, diagnostics };
}
