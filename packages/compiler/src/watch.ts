import { existsSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diagnostic } from "@rolecast/schema";
import type { FSWatcher } from "chokidar";
import { type BuildOptions, build } from "./build.js";
import type { BuildResult } from "./result.js";
import { ancestorsOf, findProjectRoot } from "./sources/project.js";
import { sourcePathsOf } from "./sources/source-paths.js";

export interface WatchOptions extends BuildOptions {
  /** Ends the watch, once any build that is under way has finished. */
  signal: AbortSignal;
}

/** Saving a file, or switching branches, is a burst of changes. */
const QUIET_MS = 100;
const TEMPORARY =
  /(\.rolecast-tmp|\.sw[opx]|~)$|[\\/](\.#[^\\/]*|\.DS_Store|\.git|node_modules|__pycache__)$/;

/** Builds at once, and again whenever a source changes. With no project, it ends after the first result. */
export async function* watch(options: WatchOptions): AsyncGenerator<BuildResult, void> {
  const { signal } = options;
  const root = options.global ? undefined : findProjectRoot(options);
  if (!root && !options.global) return yield await build(options);

  let [changes, wake] = [0, (): void => {}];
  const onChange = (): void => {
    changes++;
    wake();
  };
  const faults = new Set<string>();
  const onFault = (code: string): void => {
    if (faults.size < faults.add(code).size) onChange();
  };
  let current: { key: string; watcher: FSWatcher } | undefined;
  signal.addEventListener("abort", onChange);
  try {
    while (!signal.aborted) {
      // The config says where some of the sources are.
      const paths = sourcePathsOf(root, options, !!options.includeUser);
      if (current?.key !== paths.join()) {
        await current?.watcher.close();
        current = { key: paths.join(), watcher: await follow(paths, onChange, onFault) };
      }
      let seen = changes;
      // If the project's folder goes away, a project above it must not be built in its place.
      if (!root || findProjectRoot(options) === root) yield withFaults(await build(options), faults);
      if (seen === changes && !signal.aborted) await new Promise<void>((resume) => (wake = resume));
      while (seen !== changes && !signal.aborted) {
        seen = changes;
        await sleep(QUIET_MS);
      }
    }
  } finally {
    signal.removeEventListener("abort", onChange);
    await current?.watcher.close();
  }
}

/** Watches from above, passing over all else, so that a path is seen when it is created or put back. */
async function follow(
  paths: readonly string[],
  onChange: () => void,
  onFault: (code: string) => void,
): Promise<FSWatcher> {
  const chokidar = await import("chokidar");
  const ways = new Set(paths.flatMap(ancestorsOf));
  const isSource = (path: string): boolean =>
    !TEMPORARY.test(path) && paths.some((source) => (path + sep).startsWith(source + sep));
  const starts = paths.flatMap((path) => ancestorsOf(dirname(dirname(path))).find(existsSync) ?? []);
  const watcher = chokidar.watch([...new Set(starts)], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: (path) => !ways.has(resolve(path)) && !isSource(resolve(path)),
  });
  watcher.on("all", (_, path) => isSource(resolve(path)) && onChange());
  watcher.on("error", (error) => onFault((error as NodeJS.ErrnoException).code ?? String(error)));
  await new Promise<void>((ready) => watcher.once("ready", ready));
  return watcher;
}

function withFaults(result: BuildResult, faults: ReadonlySet<string>): BuildResult {
  const warnings = [...faults].map((code) =>
    diagnostic("unreadable", {
      message: `Some sources cannot be watched (${code}), so a change may be missed.`,
      hint: "Raise the system's limit on watched files, or set CHOKIDAR_USEPOLLING=1.",
      severity: "warning",
    }),
  );
  return { ...result, diagnostics: [...result.diagnostics, ...warnings] };
}
