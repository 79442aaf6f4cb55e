import { diagnostic, type Report } from "@rolecast/schema";
import { LOCK_FILE, type LockEntry, parseLock } from "./disk/lock.js";
import { exclusively } from "./disk/mutex.js";
import type { Step } from "./disk/step.js";
import { Workspace } from "./disk/workspace.js";
import type { TargetChoice } from "./emit/compile-sources.js";
import { ignore } from "./result.js";
import type { Site } from "./site.js";
import { loadSources } from "./sources/load.js";
import { type Place, requireProjectRoot } from "./sources/project.js";
import { isUserPath, UserWorkspace } from "./user/user-workspace.js";

/** The project at or above `cwd`, if there is one. */
export function projectSite(
  options: Place & TargetChoice & { includeUser?: boolean | undefined },
  report: Report,
): Site | undefined {
  const root = requireProjectRoot(options, report);
  if (!root) return undefined;
  const workspace = new Workspace(root);
  return {
    workspace,
    lockFile: LOCK_FILE,
    choice: options,
    exclusively: (work) => exclusively(root, work),
    load: () => loadSources(root, options, !!options.includeUser, report),
    plan({ lock }, makePlan) {
      if (isUserLock(lock, workspace)) {
        const message = "This folder was built with --global, so it is a user level and no project.";
        const hint = "Set ROLECAST_HOME to it and pass --global. To make it a project, delete the lock.";
        report(diagnostic("no-project", { message, hint, at: { file: LOCK_FILE } }));
        return undefined;
      }
      const plan = makePlan(lock);
      const trespasses = findUserFiles(plan.steps, options);
      for (const { path } of trespasses) {
        const message = `${path} belongs to \`build --global\`, so a project's build may not touch it.`;
        const hint = "Rename one of the two, or keep the host's user folder outside the project.";
        report(diagnostic("path-collision", { message, hint, at: { file: path } }));
      }
      return trespasses.length === 0 ? plan : undefined;
    },
  };
}

/** `ROLECAST_HOME` may name a `.rolecast` folder in one shell, and be unset in the next. */
function isUserLock(lock: readonly LockEntry[], workspace: Workspace): boolean {
  // A project can have a real folder named `~`, through `out`.
  return lock.some(({ path }) => isUserPath(path) && workspace.locate(path) && !workspace.hasFolderOf(path));
}

/** A host's user folder can lie in a project, as with `CODEX_HOME=$PWD/.codex`. */
function findUserFiles(steps: readonly Step[], place: Place): Step[] {
  const user = new UserWorkspace(place);
  const lock = parseLock(user.lockFile, user.readText(user.lockFile), ignore) ?? [];
  if (lock.length === 0) return [];
  const owned = new Set(lock.map(({ path }) => user.locate(path)));
  return steps.filter(({ absolute }) => owned.has(absolute));
}
