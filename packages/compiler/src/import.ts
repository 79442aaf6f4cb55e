import { relative } from "node:path";
import { isInside } from "@rolecast/loader";
import type { Adapter } from "@rolecast/plugin-kit";
import { type Report, watchErrors } from "@rolecast/schema";
import { applySteps } from "./disk/apply.js";
import { saveLock } from "./disk/commit.js";
import { formatLock, LOCK_FILE, mergeEntries, parseLock } from "./disk/lock.js";
import { exclusively } from "./disk/mutex.js";
import { describeOriginals } from "./disk/originals.js";
import { Slots } from "./disk/slots.js";
import { toChange } from "./disk/step.js";
import { Workspace } from "./disk/workspace.js";
import { compileSources } from "./emit/compile-sources.js";
import { targetOf } from "./emit/targets.js";
import { asSources } from "./hosts/as-sources.js";
import { toPosix } from "./hosts/locate.js";
import { type HostChoice, type HostProject, readHosts } from "./hosts/read-hosts.js";
import { findConfigAdditions } from "./import/config.js";
import { recordOriginals } from "./import/originals.js";
import { planSource } from "./import/plan-source.js";
import { agentSource, type NewSource, skillSource } from "./import/source-files.js";
import { type AgentReport, type BuildResult, createCollector } from "./result.js";
import { planConfigAdditions } from "./sources/config-file.js";
import { loadForAdding } from "./sources/load.js";

export interface ImportOptions extends Omit<HostChoice, "path"> {
  /** Default: the current folder. */
  path?: string | undefined;
  dryRun?: boolean | undefined;
}

/** Turns hosts' agents into sources in `cwd`. It changes none of the originals, and no source that exists. */
export function importAgents(options: ImportOptions): Promise<BuildResult> {
  return options.dryRun ? runImport(options) : exclusively(options.cwd ?? ".", () => runImport(options));
}

async function runImport(options: ImportOptions): Promise<BuildResult> {
  const { adapters, path = "." } = options;
  const { diagnostics, report } = createCollector();
  const stopped = { files: [], agents: [], diagnostics };
  const workspace = new Workspace(options.cwd ?? ".");
  const cwd = workspace.root;
  const lock = parseLock(LOCK_FILE, workspace.readText(LOCK_FILE), report);
  const existing = loadForAdding(cwd, report);
  if (!lock || existing.hasBrokenConfig) return stopped;

  const generated = new Set(lock.flatMap((owned) => (owned.imported || owned.entry ? [] : owned.path)));
  const project = readHosts({ ...options, cwd, path }, report, { ignores: (file) => generated.has(file) });
  if (!project) return stopped;
  const hosts = [...new Set(project.agents.flatMap(({ copies }) => copies.map(({ adapter }) => adapter)))];
  const { agents, candidates } = await tryOut(project, hosts, adapters, workspace, report);

  // A build replaces the originals of this project, and of a plugin in it. Any others are only copied.
  const isOurs = project.root === cwd || (isInside(cwd, project.root) && hosts.every(({ out }) => out));
  const root = isOurs ? toPosix(relative(cwd, project.root)) || "." : undefined;
  const slots = new Slots(
    workspace,
    hosts.map((adapter) => targetOf(adapter, { name: "" }, { out: root })),
  );
  const planning = watchErrors(report, (report) => {
    const sources = candidates.filter((source) => planSource(source, existing, slots, report));
    const additions = findConfigAdditions(
      { hosts, root, sources, config: project.config },
      existing,
      adapters,
    );
    return {
      sources,
      config: additions && planConfigAdditions(existing.config, additions, workspace, report),
    };
  });
  if (planning.failed) return stopped;
  const { sources, config } = planning.value;
  const steps = [...slots.steps, ...(config ? [{ ...config, target: hosts[0]?.name ?? "" }] : [])];

  const originals = root ? recordOriginals(sources, root, slots) : [];
  if (originals.length > 0) report(describeOriginals(originals, "The next build"));
  // The lock comes last: until the sources are on disk, it must not offer their originals for replacement.
  const isDone =
    options.dryRun ||
    (applySteps(steps, cwd, report) &&
      saveLock(formatLock(mergeEntries(lock, originals)), workspace, LOCK_FILE, report));
  return isDone ? { files: steps.map(toChange), agents, diagnostics } : stopped;
}

/** Builds the agents in memory for their own hosts, so that no source is written that would fail the next build. */
async function tryOut(
  project: HostProject,
  hosts: readonly Adapter[],
  adapters: readonly Adapter[],
  workspace: Workspace,
  report: Report,
): Promise<{ agents: AgentReport[]; candidates: NewSource[] }> {
  const targets = hosts.map(({ name }) => name);
  const sources = asSources(project, workspace.root);
  const { agents } = await compileSources(
    sources,
    { adapters, targets },
    (path) => workspace.readText(path, report),
    report,
  );
  const sound = new Set(agents.map(({ name }) => name));
  const candidates = [
    ...project.agents.filter(({ fields }) => sound.has(fields.name)).map(agentSource),
    ...project.skills.map((skill) => skillSource(skill, targets[0] ?? "")),
  ];
  return { agents, candidates };
}
