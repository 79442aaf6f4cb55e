import { posix } from "node:path";
import type { Adapter, ProjectInfo, SharedFormat } from "@rolecast/plugin-kit";
import {
  type Config,
  diagnostic,
  didYouMean,
  findPathFault,
  type Origin,
  type Report,
  type TargetOptions,
} from "@rolecast/schema";
import { RUNTIME } from "../run/runtime-name.js";

/** An adapter with the project's options for it. */
export interface Target {
  adapter: Adapter;
  options: TargetOptions;
  /** The folder that its paths start from, relative to the project root. */
  out: string;
}

export function findAdapter(
  name: string,
  adapters: readonly Adapter[],
  report: Report,
  at?: Origin,
): Adapter | undefined {
  const adapter = adapters.find((known) => known.name === name.toLowerCase());
  if (!adapter) {
    const names = adapters.map((known) => known.name);
    const hint = `${didYouMean(name, names)}The targets are: ${names.join(", ")}.`;
    report(diagnostic("unknown-target", { message: `Unknown target "${name}".`, hint, at }));
  }
  return adapter;
}

/** The targets in `wanted`, or else those of the config, or else the first adapter. */
export function selectTargets(
  config: Config,
  project: ProjectInfo,
  adapters: readonly Adapter[],
  wanted: readonly string[] | undefined,
  report: Report,
): Target[] {
  const { targets = adapters.slice(0, 1).map(({ name }) => name), origin } = config;
  const configured = new Map<Adapter, TargetOptions>();
  for (const [name, options] of Array.isArray(targets)
    ? targets.map((n) => [n, true] as const)
    : Object.entries(targets)) {
    const adapter = findAdapter(name, adapters, report, origin.child("targets", name));
    if (adapter && options !== false) configured.set(adapter, options === true ? {} : (options ?? {}));
  }
  for (const name of Object.keys(config.models ?? {}).filter((key) => key !== RUNTIME))
    findAdapter(name, adapters, report, origin.child("models", name));

  const chosen = wanted?.flatMap((name) => findAdapter(name, adapters, report) ?? []) ?? configured.keys();
  return [...new Set(chosen)].flatMap((adapter) => {
    const target = targetOf(adapter, project, configured.get(adapter));
    const fault = target.out === "." ? undefined : findPathFault(target.out);
    if (!fault) return target;
    const message = `"out" cannot be "${target.out}": ${fault}.`;
    const at = origin.child("targets", adapter.name, "out");
    report(diagnostic("unsafe-path", { message, hint: "Name a folder inside the project.", at }));
    return [];
  });
}

export function targetOf(adapter: Adapter, project: ProjectInfo, options: TargetOptions = {}): Target {
  const out = options.out ?? adapter.out?.(project) ?? ".";
  return { adapter, options, out: posix.normalize(out.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "") };
}

/** Whether a path, from the project root, lies in the folders that the target writes. */
export function owns(target: Target, path: string): boolean {
  const { agents, skills = [], other = [] } = target.adapter.folders;
  return liesIn(target, [agents], path) || liesIn(target, [skills, other].flat(), path);
}

/** Whether a path lies where the host keeps agents or skills that can be imported. */
export function readsFrom(target: Target, path: string): boolean {
  const { folders = [], skillFolders = [] } = target.adapter.reader ?? {};
  return !sharedFormatOf(target, path) && liesIn(target, [...folders, ...skillFolders], path);
}

export function sharedFormatOf({ adapter, out }: Target, path: string): SharedFormat | undefined {
  return Object.entries(adapter.shared ?? {}).find(([file]) => posix.join(out, file) === path)?.[1];
}

export function findSharedFormat(targets: readonly Target[], path: string): SharedFormat | undefined {
  return targets.map((target) => sharedFormatOf(target, path)).find(Boolean);
}

function liesIn({ out }: Target, folders: readonly string[], path: string): boolean {
  return folders.some((folder) => `${path}/`.startsWith(out === "." ? `${folder}/` : `${out}/${folder}/`));
}
