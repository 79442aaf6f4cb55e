import { diagnostic, hasErrors, type Report } from "@rolecast/schema";
import { commitPlan } from "./disk/commit.js";
import { LOCK_FILE, parseLock } from "./disk/lock.js";
import { describeOriginals } from "./disk/originals.js";
import { planChanges } from "./disk/plan.js";
import { toChange } from "./disk/step.js";
import { Workspace } from "./disk/workspace.js";
import { compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { type BuildResult, createCollector, type FileChange } from "./result.js";
import { loadSources, type Place, requireProjectRoot } from "./sources/project.js";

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
}

/** Compiles the project at or above `cwd`, and brings its generated files up to date. */
export async function build(options: BuildOptions): Promise<BuildResult> {
  const { diagnostics, report } = createCollector();
  const root = requireProjectRoot(options, report);
  if (!root) return { files: [], agents: [], diagnostics };

  const workspace = new Workspace(root);
  const sources = loadSources(root, options, !!options.includeUser, report);
  const compilation = await compileSources(
    sources,
    options,
    (path) => workspace.readText(path, report),
    report,
  );
  const stopped = { files: [], agents: compilation.agents, diagnostics };
  const text = workspace.readText(LOCK_FILE);
  const entries = parseLock(LOCK_FILE, text, report);
  if (!entries || !compilation.isSound) return stopped;
  if (compilation.agents.length === 0 && !hasErrors(diagnostics)) reportNoAgents(report);

  const built = new Set(compilation.targets.map(({ adapter }) => adapter.name));
  const plan = planChanges(
    compilation,
    workspace,
    {
      lock: entries,
      force: !!options.force,
      covers: (target) => !options.targets || built.has(target),
      hasErrors: hasErrors(diagnostics),
    },
    report,
  );
  if (hasErrors(diagnostics) && !options.keepGoing) return stopped;

  if (plan.originals.length > 0) report(describeOriginals(plan.originals, "This build"));
  const result = { ...stopped, files: plan.steps.map(toChange) };
  if (options.check) for (const change of result.files) reportDrift(change, report);
  if (options.check || options.dryRun) return result;
  return commitPlan(plan, workspace, { path: LOCK_FILE, text, entries }, report) ? result : stopped;
}

function reportNoAgents(report: Report): void {
  const hint = "Write one in .rolecast/agents/, or name built-in ones under `agents` in config.yaml.";
  report(diagnostic("no-agents", { message: "The project builds no agent.", hint, severity: "warning" }));
}

const DRIFT = { create: "is missing", update: "differs from its source", delete: "is no longer generated" };

function reportDrift({ path, action }: FileChange, report: Report): void {
  if (action === "keep") return;
  const hint = "Run `rolecast build`, and commit the result.";
  report(diagnostic("out-of-date", { message: `${path} ${DRIFT[action]}.`, hint, at: { file: path } }));
}
