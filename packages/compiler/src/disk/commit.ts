import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { diagnostic, findPathFault, type Report } from "@rolecast/schema";
import { applySteps, removeTemporary, tryToChange, writeWhole } from "./apply.js";
import { formatLock, type LockEntry, mergeEntries } from "./lock.js";
import type { Plan } from "./step.js";
import type { Workspace } from "./workspace.js";

export interface LockState {
  path: string;
  text: string | undefined;
  entries: readonly LockEntry[];
}

/**
 * Applies a plan and records it. The lock first claims both the old and the new content of each file that
 * changes, so a build that dies at any point leaves only files that the next one knows for its own.
 */
export function commitPlan(plan: Plan, workspace: Workspace, lock: LockState, report: Report): boolean {
  const save = (text: string): boolean => saveLock(text, workspace, lock.path, report);
  const final = formatLock(plan.lock);
  if (!sweepTemporaries(lock, workspace, report)) return false;
  if (plan.changing.length === 0) return final === lock.text || save(final);
  return (
    save(formatLock(mergeEntries(plan.lock, plan.changing))) &&
    applySteps(plan.steps, workspace.root, report) &&
    save(final)
  );
}

export function saveLock(text: string, workspace: Workspace, path: string, report: Report): boolean {
  const absolute = workspace.locate(path);
  if (!absolute) {
    const message = `A link takes the lock out of ${workspace.boundaryOf(path)}.`;
    report(diagnostic("unsafe-link", { message, hint: "Make its folder a real one.", at: { file: path } }));
    return false;
  }
  const write = (): void => {
    mkdirSync(dirname(absolute), { recursive: true });
    writeWhole(absolute, text);
  };
  return tryToChange(path, write, report);
}

/** Removes what a killed build was in the middle of writing. */
function sweepTemporaries(lock: LockState, workspace: Workspace, report: Report): boolean {
  // Taking our entry out of a user's file is a write too, and leaves no `was`.
  const suspects = lock.entries.filter(
    ({ path, was, entry }) => (was ?? entry) !== undefined && !findPathFault(path),
  );
  return [lock, ...suspects].every(({ path }) => {
    const absolute = workspace.locate(path);
    return !absolute || tryToChange(path, () => removeTemporary(absolute), report);
  });
}
