import { diagnostic, type Report } from "@rolecast/schema";
import type { Compilation } from "../emit/compile-sources.js";
import { isSameContent, type OutputFile } from "../emit/outputs.js";
import { findPathFault } from "../emit/paths.js";
import { owns } from "../emit/targets.js";
import type { FileChange } from "../result.js";
import { GENERATED_MARK } from "../sources/sources.js";
import { hashOf, type LockEntry, withoutCarriageReturns } from "./lock.js";
import { type Existing, inspect, type Workspace } from "./workspace.js";

export interface Step extends FileChange {
  absolute: string;
  before?: Buffer | undefined;
  after?: Buffer;
  executable?: boolean | undefined;
}

export interface Plan {
  steps: Step[];
  /** The lock once the steps are done. */
  lock: LockEntry[];
}

export interface PlanOptions {
  lock: readonly LockEntry[];
  /** Replaces files that are not ours, or were edited. */
  force: boolean;
  /** Whether this build speaks for a target. The files of any other stay. */
  covers(target: string): boolean;
  /** After an error, what looks stale may belong to the source that could not be read. */
  hasErrors: boolean;
}

/** Compares a compilation with the disk and the lock. It writes nothing. */
export function planChanges(
  compilation: Compilation,
  workspace: Workspace,
  options: PlanOptions,
  report: Report,
): Plan {
  const plan: Plan = { steps: [], lock: [] };
  const stale = new Map(options.lock.map((entry) => [entry.path, entry]));
  const claimed = new Map<string, OutputFile>();

  for (const file of compilation.files) {
    const entry = stale.get(file.path);
    stale.delete(file.path);
    const absolute = claim(file, workspace, claimed, report);
    const step = absolute && planFile(file, absolute, entry, options.force, report);
    if (step) {
      const others = entry?.targets.filter((target) => !options.covers(target)) ?? [];
      const targets = [...new Set([...file.targets, ...others])].sort();
      plan.steps.push(step);
      plan.lock.push({ path: file.path, hash: hashOf(step.after), targets, agent: file.agent });
    } else if (entry) plan.lock.push(entry);
  }

  for (const entry of stale.values()) {
    const isUncertain = (target: string): boolean =>
      options.hasErrors && !(entry.agent && compilation.isSettled(target, entry.agent));
    const targets = entry.targets.filter((target) => !options.covers(target) || isUncertain(target));
    const absolute = findPathFault(entry.path) ? undefined : workspace.locate(entry.path);
    if (targets.length > 0) plan.lock.push({ ...entry, targets });
    else if (!absolute) reportLeftBehind(entry, "it is outside the project", report);
    else if (!claimed.has(absolute)) plan.steps.push(...planRemoval(entry, absolute, compilation, report));
  }
  return plan;
}

/** The real path of an output. Linked folders can make two outputs one file. */
function claim(
  file: OutputFile,
  workspace: Workspace,
  claimed: Map<string, OutputFile>,
  report: Report,
): string | undefined {
  const absolute = workspace.locate(file.path);
  const other = absolute ? claimed.get(absolute) : undefined;
  if (!absolute) {
    const folder = file.path.slice(0, file.path.lastIndexOf("/"));
    const message = "A link takes this folder out of the project, or into its sources.";
    report(diagnostic("unsafe-link", { message, hint: "Make it a real folder.", at: { file: folder } }));
  } else if (other && !isSameContent(other.content, file.content)) {
    const message = `Through a link, this is also ${other.path}, whose content differs.`;
    report(
      diagnostic("path-collision", {
        message,
        hint: "Give each host its own folder.",
        at: { file: file.path },
      }),
    );
  } else {
    claimed.set(absolute, file);
    return absolute;
  }
  return undefined;
}

function planFile(
  { path, content, executable, targets: [target = ""] }: OutputFile,
  absolute: string,
  entry: LockEntry | undefined,
  force: boolean,
  report: Report,
): (Step & { after: Buffer }) | undefined {
  const after = Buffer.from(content);
  const existing = inspect(absolute);
  const step = { path, target, absolute, after, executable, before: existing?.bytes };
  if (!existing) return { ...step, action: "create" };
  const { bytes, stats } = existing;
  if (bytes && (bytes.equals(after) || withoutCarriageReturns(bytes).equals(withoutCarriageReturns(after)))) {
    const lacksMode = executable && process.platform !== "win32" && (stats.mode & 0o100) === 0;
    return { ...step, action: lacksMode ? "update" : "keep" };
  }
  if (isUntouched(existing, entry) || (force && !stats.isDirectory())) return { ...step, action: "update" };

  const at = { file: path };
  if (entry && bytes) {
    const hint = "Move the edit into its source, then pass --force to replace the file.";
    report(diagnostic("edited-file", { message: `${path} was edited after it was generated.`, hint, at }));
  } else {
    const hint = stats.isDirectory()
      ? "Move that folder away."
      : "Move it away, or pass --force to replace it.";
    report(
      diagnostic("foreign-file", {
        message: `${path} is in the way: it differs, and rolecast has no record of writing it.`,
        hint,
        at,
      }),
    );
  }
  return undefined;
}

function planRemoval(entry: LockEntry, absolute: string, { territory }: Compilation, report: Report): Step[] {
  const existing = inspect(absolute);
  if (!existing) return [];
  // The lock is just a file in the repository, so its word alone deletes nothing outside the targets' folders.
  const isMarked = existing.bytes?.subarray(0, 64).includes(GENERATED_MARK);
  if (!isMarked && !territory.some((target) => owns(target, entry.path))) {
    reportLeftBehind(entry, "it is outside the folders of every target", report);
  } else if (!isUntouched(existing, entry)) {
    reportLeftBehind(entry, "it was edited", report);
  } else {
    return [
      {
        path: entry.path,
        target: entry.targets[0] ?? "",
        action: "delete",
        absolute,
        before: existing.bytes,
      },
    ];
  }
  return [];
}

function isUntouched({ bytes }: Existing, entry: LockEntry | undefined): boolean {
  return !!bytes && !!entry && [entry.hash, entry.was].includes(hashOf(bytes));
}

function reportLeftBehind({ path }: LockEntry, reason: string, report: Report): void {
  const message = `${path} is no longer generated, but stays because ${reason}.`;
  report(
    diagnostic("left-behind", {
      message,
      hint: "It is yours now: keep it or delete it.",
      at: { file: path },
    }),
  );
}
