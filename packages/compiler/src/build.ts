import { posix } from "node:path";
import type { ExtensionEvents } from "@rolecast/plugin-kit";
import { diagnostic, hasErrors, type Report } from "@rolecast/schema";
import { commitPlan } from "./disk/commit.js";
import { previewChanges, showEdits } from "./disk/diffs.js";
import { parseLock } from "./disk/lock.js";
import { describeOriginals } from "./disk/originals.js";
import { planChanges } from "./disk/plan.js";
import { toChange } from "./disk/step.js";
import { compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { fire } from "./extensions/events.js";
import { type BuildProgress, withProgress } from "./progress.js";
import { projectSite } from "./project-site.js";
import { type BuildResult, createCollector, type FileChange } from "./result.js";
import type { Site } from "./site.js";
import type { Place } from "./sources/project.js";
import { userSite } from "./user/user-site.js";

export interface BuildOptions extends Place, TargetChoice {
  /** Writes nothing, and reports each file that is out of date as an error. */
  check?: boolean | undefined;
  /** Writes nothing. */
  dryRun?: boolean | undefined;
  /** Replaces files that rolecast did not write, or that were edited. */
  force?: boolean | undefined;
  /** Builds what has no error, and keeps the old output of what has. */
  keepGoing?: boolean | undefined;
  includeUser?: boolean | undefined;
  /** Builds the user level into each host's user folder, in place of a project. */
  global?: boolean | undefined;
  onProgress?: ((progress: BuildProgress) => void) | undefined;
}

/** Compiles the project at or above `cwd`, or else the user level, and brings its generated files up to date. */
export async function build(options: BuildOptions): Promise<BuildResult> {
  const collector = createCollector();
  const site = options.global ? userSite(options, collector.report) : projectSite(options, collector.report);
  if (!site) return { files: [], agents: [], diagnostics: collector.diagnostics };
  const preview = !!(options.check || options.dryRun);
  await fire(options.extensions, "build_start", () => ({ preview }), collector.report);
  if (hasErrors(collector.diagnostics)) {
    options.extensions?.diagnostics.forEach(collector.report);
    return { files: [], agents: [], diagnostics: collector.diagnostics };
  }
  const run = (): Promise<BuildResult> => buildSite(site, options, collector);
  const result = await (preview ? run() : site.exclusively(run));
  // Each handler gets a copy, so that none can change the report.
  const copy = (): ExtensionEvents["build_end"] => structuredClone({ ...result, preview });
  await fire(options.extensions, "build_end", copy, (found) => result.diagnostics.push(found));
  return result;
}

async function buildSite(
  site: Site,
  options: BuildOptions,
  { diagnostics, report }: ReturnType<typeof createCollector>,
): Promise<BuildResult> {
  const { workspace, lockFile, choice } = site;
  const { onProgress } = options;
  onProgress?.({ stage: "read" });
  const sources = site.load();
  const adapters = choice.adapters.map((adapter) =>
    onProgress ? withProgress(adapter, onProgress) : adapter,
  );
  const compilation = await compileSources(
    sources,
    { ...choice, adapters },
    (path) => workspace.readText(path, report),
    report,
  );
  const stopped = { files: [], agents: compilation.agents, diagnostics };
  const text = workspace.readText(lockFile);
  const entries = parseLock(lockFile, text, report);
  if (!entries || !compilation.isSound) return stopped;
  if (compilation.agents.length === 0 && !hasErrors(diagnostics))
    reportNoAgents(posix.dirname(lockFile), report);

  onProgress?.({ stage: "compare" });
  const built = new Set(compilation.targets.map(({ adapter }) => adapter.name));
  const rules = {
    force: !!options.force,
    covers: (target: string): boolean => !options.targets || built.has(target),
    hasErrors: hasErrors(diagnostics),
  };
  const plan = site.plan({ sources, compilation, lock: entries }, (lock) =>
    planChanges(compilation, workspace, { ...rules, lock }, report),
  );
  await showEdits(diagnostics, compilation, workspace);
  if (!plan || (hasErrors(diagnostics) && !options.keepGoing)) return stopped;

  if (plan.originals.length > 0) report(describeOriginals(plan.originals, "This build"));
  if (options.check) for (const step of plan.steps) reportDrift(step, !!options.global, report);
  if (options.check || options.dryRun) return { ...stopped, files: await previewChanges(plan.steps) };
  onProgress?.({ stage: "write" });
  const isDone = commitPlan(plan, workspace, { path: lockFile, text, entries }, report);
  return isDone ? { ...stopped, files: plan.steps.map(toChange) } : stopped;
}

function reportNoAgents(folder: string, report: Report): void {
  const hint = `Write one in ${folder}/agents/, or name built-in ones under \`agents\` in config.yaml.`;
  report(diagnostic("no-agents", { message: "There is no agent to build.", hint, severity: "warning" }));
}

const DRIFT = { create: "is missing", update: "differs from its source", delete: "is no longer generated" };

function reportDrift({ path, action }: FileChange, isGlobal: boolean, report: Report): void {
  if (action === "keep") return;
  const hint = isGlobal ? "Run `rolecast build --global`." : "Run `rolecast build`, and commit the result.";
  report(diagnostic("out-of-date", { message: `${path} ${DRIFT[action]}.`, hint, at: { file: path } }));
}
