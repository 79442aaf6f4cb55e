import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { diagnostic, type Report } from "@rolecast/schema";
import { applySteps, removeTemporary, tryToChange, writeWhole } from "./apply.js";
import { formatLock, hashOf, type LockEntry } from "./lock.js";
import type { Plan } from "./plan.js";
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
  const absolute = workspace.locate(lock.path);
  if (!absolute) {
    const message = "A link takes the lock out of the project.";
    report(
      diagnostic("unsafe-link", { message, hint: "Make its folder a real one.", at: { file: lock.path } }),
    );
    return false;
  }
  const save = (text: string): boolean =>
    tryToChange(
      lock.path,
      () => {
        mkdirSync(dirname(absolute), { recursive: true });
        writeWhole(absolute, text);
      },
      report,
    );
  const final = formatLock(plan.lock);
  if (!sweepTemporaries(lock.entries, workspace, report)) return false;
  if (plan.steps.every(({ action }) => action === "keep")) return final === lock.text || save(final);
  return (
    save(formatLock(entriesMidway(plan))) && applySteps(plan.steps, workspace.root, report) && save(final)
  );
}

function entriesMidway({ steps, lock }: Plan): LockEntry[] {
  const entries = new Map(lock.map((entry) => [entry.path, entry]));
  for (const { path, target, action, before } of steps) {
    if (action === "keep") continue;
    const was = before ? hashOf(before) : "";
    entries.set(path, { path, hash: was, targets: [target], ...entries.get(path), was });
  }
  return [...entries.values()];
}

/** Removes what a killed build was in the middle of writing. */
function sweepTemporaries(entries: readonly LockEntry[], workspace: Workspace, report: Report): boolean {
  return entries.every(({ path, was }) => {
    const absolute = was === undefined ? undefined : workspace.locate(path);
    return !absolute || tryToChange(path, () => removeTemporary(absolute), report);
  });
}
