import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { compareText, diagnostic, LIMITS, type Report } from "@rolecast/schema";
import type { SourceFile } from "./source-file.js";

export interface TreeOptions {
  /** What messages call `root`. */
  label: string;
  /** The folder that symbolic links may not leave. Default: `root`. */
  boundary?: string;
  /** What messages call that folder. Default: `project`. */
  boundaryName?: string;
  /** Which files to read, by their path below `root`. Default: all. */
  accept?: (path: string) => boolean;
}

const CLUTTER =
  /^(\.git|\.gitkeep|\.DS_Store|Thumbs\.db|desktop\.ini|node_modules|__pycache__|\.#.*|\._.*|.*~|.*\.sw[op])$/;

/** Reads the given files and folders of `root`, in the same order on every machine. Missing ones are passed over. */
export function readTree(
  root: string,
  paths: readonly string[],
  options: TreeOptions,
  report: Report,
): SourceFile[] {
  const files: SourceFile[] = [];
  const visiting = new Set<string>();
  const labelOf = (path: string): string => posix.join(options.label, path);

  const followLinks = (path: string, absolute: string): string | undefined => {
    const real = realpathSync.native(absolute);
    if (isInside(realpathSync.native(options.boundary ?? root), real) && !visiting.has(real)) return real;
    const { boundaryName = "project" } = options;
    const message = visiting.has(real)
      ? "This link leads to a folder that contains it."
      : `This path leads outside the ${boundaryName}, so it was not read.`;
    const hint = `Copy what it leads to into the ${boundaryName}, or remove it.`;
    report(diagnostic("unsafe-link", { message, hint, at: { file: labelOf(path) } }));
    return undefined;
  };

  const readFile = (path: string, real: string, { size, mode }: Stats): void => {
    if (size > LIMITS.supportingFileBytes) {
      const message = "The file is over the limit of 2 MB for a source file, and of 32 MB for any other.";
      report(
        diagnostic("limit-exceeded", { message, hint: "Move it elsewhere.", at: { file: labelOf(path) } }),
      );
    } else {
      files.push({
        path,
        file: labelOf(path),
        content: readFileSync(real),
        executable: (mode & 0o100) !== 0,
      });
    }
  };

  const visit = (path: string, absolute: string, mayBeLink: boolean): void => {
    try {
      const stats = statSync(absolute);
      if (!stats.isDirectory() && !(stats.isFile() && (options.accept?.(path) ?? true))) return;
      const real = mayBeLink ? followLinks(path, absolute) : absolute;
      if (!real) return;
      if (stats.isFile()) {
        readFile(path, real, stats);
        return;
      }
      const entries = readdirSync(real, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
      visiting.add(real);
      for (const entry of entries.filter(({ name }) => !CLUTTER.test(name))) {
        visit(posix.join(path, entry.name), `${real}${sep}${entry.name}`, entry.isSymbolicLink());
      }
      visiting.delete(real);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (paths.includes(path) && (code === "ENOENT" || code === "ENOTDIR")) return;
      const hint = code === "ENOENT" ? "Mend or remove the link." : "Check its permissions.";
      report(
        diagnostic("unreadable", {
          message: `It cannot be read (${code}).`,
          hint,
          at: { file: labelOf(path) },
        }),
      );
    }
  };

  for (const path of paths) visit(path, join(root, path), true);
  return files;
}

/** Whether `path` is `folder` or below it. Git's own folder, which may hold credentials, never counts. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  const steps = way.split(sep);
  return !isAbsolute(way) && steps[0] !== ".." && !steps.some((step) => step.toLowerCase() === ".git");
}
