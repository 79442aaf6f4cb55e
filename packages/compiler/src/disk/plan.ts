import { type Diagnostic, diagnostic, type Report } from "@rolecast/schema";
import type { Compilation } from "../emit/compile-sources.js";
import { isSameContent, type OutputFile } from "../emit/outputs.js";
import { ignore } from "../result.js";
import { hashOf, isUntouched, keyOf, type LockEntry, withoutCarriageReturns } from "./lock.js";
import { type Slot, Slots } from "./slots.js";
import { isRemovable, remainingTargets, type Scope } from "./stale.js";
import type { Plan, Step } from "./step.js";
import type { Workspace } from "./workspace.js";

export interface PlanOptions extends Scope {
  lock: readonly LockEntry[];
  /** Replaces files that are not ours, or were edited. */
  force: boolean;
}

/** Compares a compilation with the disk and the lock. It writes nothing. */
export function planChanges(
  compilation: Compilation,
  workspace: Workspace,
  options: PlanOptions,
  report: Report,
): Plan {
  const plan: Omit<Plan, "steps"> = { lock: [], changing: [], originals: [] };
  const slots = new Slots(workspace, compilation.territory);
  const stale = new Map(options.lock.map((entry) => [keyOf(entry), entry]));
  const claimed = new Map<string, OutputFile>();

  for (const file of compilation.files) {
    const old = stale.get(keyOf(file));
    stale.delete(keyOf(file));
    const slot = slots.open(file, report);
    const after = file.content;
    const action =
      slot &&
      claim(slot, file, claimed, report) &&
      chooseAction(slot, file, after, old, options.force, report);
    if (!slot || !action) {
      if (old) plan.lock.push(old);
      continue;
    }
    slot.plan(action, file.targets[0] ?? "", after, file.executable);
    const others = old?.targets.filter((target) => !options.covers(target)) ?? [];
    const targets = [...new Set([...file.targets, ...others])].sort();
    const entry = { path: file.path, entry: file.entry, hash: hashOf(after), targets, agent: file.agent };
    plan.lock.push(entry);
    if (action !== "keep") plan.changing.push({ ...entry, was: slot.bytes ? hashOf(slot.bytes) : "" });
    if (action !== "keep" && old?.imported) plan.originals.push(old);
  }

  for (const old of stale.values()) {
    const targets = remainingTargets(old, compilation, options);
    if (targets.length > 0) {
      plan.lock.push({ ...old, targets });
      continue;
    }
    const slot = slots.open(old, ignore);
    if (slot && (!slot.exists || claimed.has(slot.id))) continue;
    if (!isRemovable(old, slot, compilation.territory, report)) continue;
    slot.plan("delete", old.targets[0] ?? "");
    plan.changing.push(old);
    if (old.imported) plan.originals.push(old);
  }
  return { ...plan, steps: slots.steps };
}

/** Linked folders can make two outputs one file. */
function claim({ id }: Slot, file: OutputFile, claimed: Map<string, OutputFile>, report: Report): boolean {
  const other = claimed.get(id);
  claimed.set(id, other ?? file);
  if (!other || isSameContent(other.content, file.content)) return true;
  const message = `Through a link, this is also ${other.path}, whose content differs.`;
  report(
    diagnostic("path-collision", {
      message,
      hint: "Give each host its own folder.",
      at: { file: file.path },
    }),
  );
  return false;
}

function chooseAction(
  slot: Slot,
  file: OutputFile,
  after: Buffer,
  old: LockEntry | undefined,
  force: boolean,
  report: Report,
): Step["action"] | undefined {
  const { exists, bytes, isFolder, isExecutable } = slot;
  if (!exists) return "create";
  if (bytes && (bytes.equals(after) || withoutCarriageReturns(bytes).equals(withoutCarriageReturns(after)))) {
    return file.executable && !isExecutable ? "update" : "keep";
  }
  if (isUntouched(bytes, old) || (force && !isFolder)) return "update";
  report(describeObstacle(slot, file, old));
  return undefined;
}

function describeObstacle(
  { bytes, isFolder }: Slot,
  { path, entry }: OutputFile,
  old: LockEntry | undefined,
): Diagnostic {
  const name = entry === undefined ? path : `The entry ${entry} in ${path}`;
  const at = { file: path };
  if (old && bytes) {
    const message = `${name} was edited after it was ${old.imported ? "imported" : "generated"}.`;
    const hint = "Move the edit into its source, then pass --force to replace it.";
    return diagnostic("edited-file", { message, hint, at });
  }
  const message = `${name} is in the way: it differs, and rolecast has no record of writing it.`;
  const hint = isFolder
    ? "Move that folder away."
    : "Import it, move it away, or pass --force to replace it.";
  return diagnostic("foreign-file", { message, hint, at });
}
