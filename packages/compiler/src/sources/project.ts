import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { ExtensionSet } from "@rolecast/plugin-kit";
import { diagnostic, type Report } from "@rolecast/schema";

export const PROJECT_FOLDER = ".rolecast";
export const CONFIG_FILES = ["config.yaml", "config.yml"];
export const COLLECTIVE_CONFIG = ".claude-collective/config.yaml";
export const PROJECT_CONFIGS = [
  ...CONFIG_FILES.map((name) => `${PROJECT_FOLDER}/${name}`),
  COLLECTIVE_CONFIG,
];
export const COLLECTIVE_USER_FOLDER = ".claude/plugins/claude-collective";

/** Where a command runs. */
export interface Place {
  /** Default: the current folder. */
  cwd?: string | undefined;
  /** For `HOME`, `ROLECAST_HOME` and the hosts' own variables. Default: the process's. */
  env?: Readonly<Record<string, string | undefined>> | undefined;
  /** The folder of built-in agents, which `@rolecast/builtins` exports. Default: none. */
  builtins?: string | undefined;
  /** What `@rolecast/extensions` loaded. Their adapters count only once they are among `adapters`. */
  extensions?: ExtensionSet | undefined;
}

export function homeOf({ env = process.env }: Place): string {
  return env.HOME || homedir();
}

export function userFolderOf(place: Place): string {
  return resolve((place.env ?? process.env).ROLECAST_HOME || join(homeOf(place), PROJECT_FOLDER));
}

export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

export function findProjectRoot(place: Place): string | undefined {
  const userFolders = [userFolderOf(place), join(homeOf(place), PROJECT_FOLDER)];
  return ancestorsOf(resolve(place.cwd ?? ".")).find((folder) => {
    const own = join(folder, PROJECT_FOLDER);
    const hasOwn = hasProjectFolder(folder);
    if (!hasOwn && !existsSync(join(folder, COLLECTIVE_CONFIG))) return false;
    // A project's folders in the home folder would be the hosts' user folders.
    return !isSame(homeOf(place), folder) && !(hasOwn && userFolders.some((user) => isSame(user, own)));
  });
}

export function hasProjectFolder(folder: string): boolean {
  const own = join(folder, PROJECT_FOLDER);
  return existsSync(own) && statSync(own).isDirectory() && !isLeftByRun(own);
}

/** A run outside a project makes a `.rolecast/` for its records, and marks it. Any source makes it a project's. */
function isLeftByRun(folder: string): boolean {
  const local = ["runs", "store"];
  const isMarked = local.some((name) => existsSync(join(folder, name, ".no-project")));
  return isMarked && readdirSync(folder).every((name) => local.includes(name) || name.startsWith("."));
}

function isSame(a: string, b: string): boolean {
  if (!existsSync(a)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.ino === second.ino && first.dev === second.dev;
}

export function requireProjectRoot(place: Place, report: Report): string | undefined {
  const root = findProjectRoot(place);
  if (!root) {
    const message = "There is no .rolecast/ folder here or above.";
    report(diagnostic("no-project", { message, hint: "Run `rolecast init`, or pass --cwd." }));
  }
  return root;
}
