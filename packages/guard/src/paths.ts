import { lstatSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch/posix.js";
import type { Setting } from "./policy.js";

/** Where agents, hooks and their rules live. A pattern opens one only by naming it. */
const CONTROL_FOLDERS = [".git", ".claude", ".claude-plugin", ".codex", ".rolecast", "rolecast-guard"];

/** Why `path` may not be used under these patterns, if it may not. It is judged by where it really leads. */
export function refuseUnlessWithin(
  path: unknown,
  patterns: readonly string[],
  { root, cwd }: Pick<Setting, "root" | "cwd">,
): string | undefined {
  const allowed = `This agent may use only these paths: ${patterns.join(", ")}.`;
  if (typeof path !== "string" || path === "") return allowed;
  // After a link, `..` means one thing to the file system and another to a host that tidies paths first.
  if (path.split(/[\\/]/).includes("..") || path.startsWith("~") || path !== path.trim()) {
    return `Write the path in full, without ".." or "~". ${allowed}`;
  }
  const real = realPathOf(resolve(cwd, path));
  return real && patterns.some((pattern) => matches(real, pattern, root)) ? undefined : allowed;
}

/** Claude Code's spellings: `//` starts at the file system's root, `~/` at home, and all else at the project's. */
function matches(real: string, pattern: string, root: string): boolean {
  const [, start = "", glob = ""] = /^(\/\/|~\/|\.?\/)?(.*)$/s.exec(pattern) ?? [];
  const base = realpathSync(start === "//" ? "/" : start === "~/" ? homedir() : root);
  const way = relative(base, real);
  const steps = way.split(sep);
  if (isAbsolute(way) || steps[0] === "..") return false;
  const isControl = (step: string): boolean => CONTROL_FOLDERS.includes(step.toLowerCase());
  if (steps.some((step) => isControl(step) && !glob.split("/").includes(step))) return false;
  const options = { dot: true, nonegate: true, noextglob: true };
  return glob !== "" && picomatch(glob.endsWith("/") ? `${glob}**` : glob, options)(steps.join("/") || ".");
}

/** Nothing for a link that leads nowhere yet, since a write would create whatever it names. */
function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const isMissing =
      (error as NodeJS.ErrnoException).code === "ENOENT" && !lstatSync(path, { throwIfNoEntry: false });
    const parent = isMissing && dirname(path) !== path ? realPathOf(dirname(path)) : undefined;
    return parent && join(parent, basename(path));
  }
}
