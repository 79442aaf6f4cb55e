// A build whose sources and outputs are all as the last one left them has nothing to do. Seeing that from
// file statistics, as git does, spares loading the compiler. This file must import nothing heavy.
import { createHash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { builtinsFolder } from "@rolecast/builtins";
import type { BuildResult } from "@rolecast/compiler";
import type { Adapter } from "@rolecast/plugin-kit";

const SOURCES = ["config.yaml", "config.yml", "agents", "skills", "partials"].map(
  (name) => `.rolecast/${name}`,
);
const LOCK = ".rolecast/lock.json";

/** Any other flag, `--check` above all, does the whole work. */
const PLAIN_FLAGS = ["cwd", "target", "guards", "onWiden", "json", "verbose"];

/** Config keys that bring in files, or move them, beyond what is watched here. */
const REACHES_FURTHER = /user|path|out|source|extension|\\/i;

/** A file that changed this recently could change again within one tick of the file system's clock. */
const SETTLE_MILLISECONDS = 20;

interface Memo {
  sources: string;
  paths: string[];
  outputs: string;
  result: BuildResult;
}

export interface LastBuild {
  /** What a build would return now, if it would change nothing. */
  result: BuildResult | undefined;
  remember(result: BuildResult, adapters: readonly Adapter[]): void;
}

/** Nothing unless `root` is a project's root and all its inputs can be watched. Call it before building. */
export function recallBuild(root: string, flags: object): LastBuild | undefined {
  const isPlain = Object.keys(flags).every((flag) => PLAIN_FLAGS.includes(flag));
  const sources = isPlain ? attempt(() => signSources(root, flags)) : undefined;
  if (!sources) return undefined;
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "rolecast");
  const file = join(folder, `${digest(root)}.json`);
  const sign = (paths: readonly string[]): string =>
    digest(paths.map((path) => signOutput(`${root}/${path}`)).join());
  const result = attempt(() => {
    const memo: Memo = JSON.parse(readFileSync(file, "utf8"));
    return memo.sources === sources && memo.outputs === sign(memo.paths) ? memo.result : undefined;
  });
  return {
    result,
    remember({ files, agents, diagnostics }, adapters) {
      if (diagnostics.some(({ code, severity }) => severity === "error" || ONE_OFF.includes(code))) return;
      const kept = files.flatMap(({ path, target, action }) =>
        action === "delete" ? [] : { path, target, action: "keep" as const },
      );
      const paths = [LOCK, ...adapters.flatMap(({ needs = [] }) => needs), ...kept.map(({ path }) => path)];
      attempt(() => {
        const memo: Memo = {
          sources,
          paths,
          outputs: sign(paths),
          result: { files: kept, agents, diagnostics },
        };
        mkdirSync(folder, { recursive: true });
        writeFileSync(file, JSON.stringify(memo), { mode: 0o600 });
      });
    },
  };
}

/** Diagnostics about what a build found on disk, which the next one would not repeat. */
const ONE_OFF = ["left-behind", "invalid-lock", "replaces-originals"];

function signSources(root: string, flags: object): string | undefined {
  const elsewhere = [".claude-collective", ".rolecast/extensions"].some((path) =>
    existsSync(join(root, path)),
  );
  const configs = SOURCES.slice(0, 2).map(
    (path) => attempt(() => readFileSync(join(root, path), "utf8")) ?? "",
  );
  const keys = configs.join("\n").replace(/^[ \t]*#.*/gm, "");
  if (elsewhere || !existsSync(join(root, ".rolecast/agents")) || REACHES_FURTHER.test(keys))
    return undefined;

  const now = Date.now();
  const parts = [JSON.stringify(flags), process.env.ROLECAST_HOME];
  let isSettled = true;
  const visit = (path: string): void => {
    const stats = statSync(path, { throwIfNoEntry: false });
    parts.push(path, signStats(stats));
    // Whole seconds mean a file system whose clock is too coarse to rely on.
    if (stats && (now - stats.ctimeMs < SETTLE_MILLISECONDS || stats.ctimeMs % 1000 === 0)) isSettled = false;
    if (stats?.isDirectory()) for (const name of readdirSync(path)) visit(`${path}/${name}`);
  };
  for (const path of SOURCES) visit(join(root, path));
  for (const name of ["agents", "skills", "partials"]) visit(join(builtinsFolder, name));
  visit(fileURLToPath(import.meta.url));
  return isSettled ? digest(parts.join("\0")) : undefined;
}

function signOutput(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return signStats(stats) + (stats?.isSymbolicLink() ? signStats(statSync(path)) : "");
}

// No edit can leave a file's change time as it was.
function signStats(stats: Stats | undefined): string {
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The memo is only a short cut, so any trouble with it means a full build. */
function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
