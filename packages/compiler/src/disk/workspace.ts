import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import { isInside } from "@rolecast/loader";
import { type Diagnostic, diagnostic, type Report } from "@rolecast/schema";
import { attempt } from "../attempt.js";
import { PROJECT_FOLDER } from "../sources/project.js";

export interface Existing {
  stats: Stats;
  /** For a link, where it leads. Absent for a folder, or a file that may not be read. */
  bytes: Buffer | undefined;
}

/** The folder that a build writes in, seen through whatever symbolic links it holds. */
export class Workspace {
  readonly root: string;
  readonly #folders = new Map<string, string | undefined>();
  readonly #missing = new Set<string>();

  constructor(root: string) {
    this.root = realPathOf(resolve(root));
  }

  /** Where `path` really is, or nothing when a link takes it out of the workspace or among the sources. */
  locate(path: string): string | undefined {
    const folder = posix.dirname(path);
    if (!this.#folders.has(folder)) {
      const real = realPathOf(join(this.root, folder));
      const sources = realPathOf(join(this.root, PROJECT_FOLDER));
      const isForSources = `${folder}/`.startsWith(`${PROJECT_FOLDER}/`);
      const isSafe = isInside(this.root, real) && (isForSources || !isInside(sources, real));
      this.#folders.set(folder, isSafe ? real : undefined);
      if (!existsSync(real)) this.#missing.add(folder);
    }
    const real = this.#folders.get(folder);
    return real && `${real}${sep}${path.slice(path.lastIndexOf("/") + 1)}`;
  }

  /** Whether the folder of a located path was there, which spares a first build a look for each file. */
  hasFolderOf(path: string): boolean {
    return !this.#missing.has(posix.dirname(path));
  }

  /** What messages call the folder that `path` may not leave. */
  boundaryOf(_path: string): string {
    return "the project";
  }

  /** The text of a file. One that exists but cannot be read is reported, since its rules would go unheeded. */
  readText(path: string, report?: Report): string | undefined {
    const real = realPathOf(join(this.root, path));
    const bytes = isInside(this.root, real) ? inspect(real)?.bytes : undefined;
    if (!bytes && inspect(real)) report?.(this.describeUnreadable(posix.normalize(path)));
    return bytes && new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  }

  protected describeUnreadable(file: string): Diagnostic {
    const message = `This file cannot be read, or is a link that leaves ${this.boundaryOf(file)}.`;
    return diagnostic("unreadable", {
      message,
      hint: "Make it a plain file that can be read.",
      at: { file },
    });
  }
}

export function inspect(absolute: string): Existing | undefined {
  const stats = attempt(() => lstatSync(absolute, { throwIfNoEntry: false }));
  if (stats?.isSymbolicLink()) return { stats, bytes: attempt(() => readlinkSync(absolute, "buffer")) };
  return stats && { stats, bytes: stats.isFile() ? attempt(() => readFileSync(absolute)) : undefined };
}

/** Like `realpath`, for a path whose end does not exist yet. */
function realPathOf(path: string, linksLeft = 40): string {
  const real = attempt(() => realpathSync.native(path));
  if (real || dirname(path) === path) return real ?? path;
  const parent = realPathOf(dirname(path), linksLeft);
  const link = linksLeft > 0 ? attempt(() => readlinkSync(path)) : undefined;
  return link ? realPathOf(resolve(parent, link), linksLeft - 1) : join(parent, basename(path));
}
