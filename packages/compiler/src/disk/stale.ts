import { diagnostic, findPathFault, type Report } from "@rolecast/schema";
import type { Compilation } from "../emit/compile-sources.js";
import { owns, readsFrom, type Target } from "../emit/targets.js";
import { isGenerated } from "../sources/sources.js";
import { isUntouched, type LockEntry } from "./lock.js";
import type { Slot } from "./slots.js";

export interface Scope {
  /** Whether this build speaks for a target. The files of any other stay. */
  covers(target: string): boolean;
  /** After an error, what looks stale may belong to the source that could not be read. */
  hasErrors: boolean;
}

/** The targets for which an entry that this build does not make must stay. */
export function remainingTargets(
  { targets, agent, imported }: LockEntry,
  compilation: Compilation,
  scope: Scope,
): string[] {
  return targets.filter((target) => {
    // A user's original goes only when something has taken its place.
    if (imported) return !compilation.hasWritten(target, agent ?? imported);
    return !scope.covers(target) || (scope.hasErrors && !(agent && compilation.isSettled(target, agent)));
  });
}

export function isRemovable(
  entry: LockEntry,
  slot: Slot | undefined,
  territory: readonly Target[],
  report: Report,
): slot is Slot {
  const reason = findReasonToKeep(entry, slot, territory);
  if (!reason) return true;
  const name = entry.entry === undefined ? entry.path : `${entry.entry} in ${entry.path}`;
  const message = `${name} is ${entry.imported ? "replaced" : "no longer generated"}, but stays because ${reason}.`;
  const hint = "It is yours now, and its host may still load it: keep it or delete it.";
  report(diagnostic("left-behind", { message, hint, at: { file: entry.path } }));
  return false;
}

// The lock is just a file in the repository, so its word alone deletes nothing outside the targets' folders.
function findReasonToKeep(
  entry: LockEntry,
  slot: Slot | undefined,
  territory: readonly Target[],
): string | undefined {
  const { path, imported } = entry;
  if (!slot || findPathFault(path)) return "it is where rolecast may not write, or cannot be read";
  const isOurPlace =
    entry.entry !== undefined ||
    isGenerated(slot.bytes ?? "") ||
    territory.some((target) => owns(target, path) || (imported && readsFrom(target, path)));
  if (!isOurPlace) return "it is outside the folders of every target";
  return isUntouched(slot.bytes, entry) ? undefined : "it was edited";
}
