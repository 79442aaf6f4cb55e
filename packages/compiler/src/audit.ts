import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Adapter, Explanation } from "@rolecast/plugin-kit";
import { type Diagnostic, diagnostic, type Report } from "@rolecast/schema";
import { Workspace } from "./disk/workspace.js";
import { compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { findExtensionPlaces } from "./extensions/places.js";
import { asSources } from "./hosts/as-sources.js";
import type { MergedAgent } from "./hosts/merge.js";
import { readHosts } from "./hosts/read-hosts.js";
import { type BuildResult, createCollector } from "./result.js";
import { loadSources } from "./sources/load.js";
import { findProjectRoot, type Place } from "./sources/project.js";
import type { Sources } from "./sources/sources.js";

export interface AuditOptions extends Place, TargetChoice {
  /** A rolecast project, or whatever `convert` takes. Default: the current project, or else the current folder. */
  path?: string | undefined;
  /** Audits that host's own files, even in a rolecast project. */
  from?: string | undefined;
}

export interface Subject {
  root: string;
  sources: Sources;
  /** For a host's own files: the hosts that have some. */
  hosts?: readonly string[];
  /** For a host's own files: what was read from them. */
  originals?: readonly MergedAgent[];
}

/** The enforcement report, with nothing written. A host's own files are judged for every target. */
export async function audit(options: AuditOptions): Promise<BuildResult> {
  const { diagnostics, report } = createCollector();
  const subject = loadSubject(options, report);
  if (!subject) return { files: [], agents: [], diagnostics };

  const { root, sources, hosts } = subject;
  if (!hosts && options.path !== undefined) reportUnrunExtensions({ ...options, cwd: root }, report);
  const workspace = new Workspace(root);
  const targets = options.targets ?? (hosts && options.adapters.map(({ name }) => name));
  // A guard is only written with a converted file, so it holds nothing in a host's own.
  const asItStands: Sources["asItStands"] = (agent, target) =>
    hosts?.includes(target) ? { ...sources.asItStands?.(agent, target), guarded: undefined } : undefined;
  const compilation = await compileSources(
    { ...sources, asItStands },
    { ...options, targets },
    (path) => workspace.readText(path, report),
    report,
  );
  const audited = compilation.targets.map(({ adapter }) => adapter.name);
  const isInUse = ({ name, folders }: Adapter): boolean =>
    (hosts ?? audited).includes(name) || existsSync(resolve(root, folders.agents));
  describeBorrowing(options.adapters, isInUse).forEach(report);
  return { files: [], agents: compilation.agents, diagnostics };
}

/** The project at a path, or else the hosts' own files there. */
export function loadSubject(options: AuditOptions, report: Report): Subject | undefined {
  const path = resolve(options.cwd ?? ".", options.path ?? ".");
  const root = options.from ? undefined : findProjectRoot({ ...options, cwd: path });
  if (root && (options.path === undefined || root === path)) {
    return { root, sources: loadSources(root, options, false, report) };
  }
  const project = readHosts({ ...options, path: options.path ?? "." }, report);
  if (!project) return undefined;
  const copies = new Map(project.agents.map((agent) => [agent.fields.name, agent.copies]));
  const asItStands: Sources["asItStands"] = (agent, target) => {
    const all = copies.get(agent) ?? [];
    const standing = all.find(({ adapter }) => adapter.name === target)?.asItStands;
    return standing && all.length > 1
      ? { ...standing, ifWidened: orCopiesDiffer(standing.ifWidened) }
      : standing;
  };
  return {
    root: project.root,
    sources: { ...asSources(project, options.cwd), asItStands },
    hosts: [...new Set([...copies.values()].flat().map(({ adapter }) => adapter.name))],
    originals: project.agents,
  };
}

function reportUnrunExtensions(place: Place, report: Report): void {
  const { project } = findExtensionPlaces(place, "build");
  if (!project || !(project.config?.extensions?.length || existsSync(resolve(project.folder, "extensions"))))
    return;
  const message =
    "This project has extensions, which an audit of a path does not run. The report may lack agents.";
  const hint = "If you trust them, run `rolecast audit` in the project, with no path.";
  report(diagnostic("extension-not-loaded", { message, hint }));
}

function orCopiesDiffer(other: Explanation | undefined): Explanation {
  return {
    cause:
      `It is held to what all its copies allow, and this one may list more. ${other?.cause ?? ""}`.trim(),
    remedy: "Import the agent, and settle on one list of tools.",
  };
}

function describeBorrowing(
  adapters: readonly Adapter[],
  isInUse: (adapter: Adapter) => boolean,
): Diagnostic[] {
  return adapters.flatMap(({ title, borrows = [] }) =>
    borrows.flatMap(({ target, effect }) => {
      const lender = adapters.find(({ name }) => name === target);
      if (!lender || !isInUse(lender)) return [];
      const message = `${title} also loads ${lender.folders.agents}. ${effect.cause}`;
      return diagnostic("borrowed-folder", { message, hint: effect.remedy });
    }),
  );
}
