import { isUtf8 } from "node:buffer";
import type { Diagnostic } from "@rolecast/schema";
import type { Compilation } from "../emit/compile-sources.js";
import { type FileChange, ignore } from "../result.js";
import { withoutCarriageReturns } from "./lock.js";
import { Slots } from "./slots.js";
import { type Step, toChange } from "./step.js";
import type { Workspace } from "./workspace.js";

/** Comparing is quadratic at worst, and a diff is only an aid. */
const MS_FOR_ONE_FILE = 300;
const MS_FOR_ALL_FILES = 3000;
const CONTEXT_LINES = 3;

type Compare = (path: string, before: Buffer | undefined, after: Buffer | undefined) => string;

/** The steps as changes, each with its diff. */
export async function previewChanges(steps: readonly Step[]): Promise<FileChange[]> {
  if (steps.every(({ action }) => action === "keep")) return steps.map(toChange);
  const compare = await startComparing();
  return steps.map((step) =>
    step.action === "keep"
      ? toChange(step)
      : { ...toChange(step), diff: compare(step.path, step.before, step.after) },
  );
}

/** Gives each `edited-file` error the diff from what the sources give to what is on disk. */
export async function showEdits(
  diagnostics: readonly Diagnostic[],
  { files, territory }: Compilation,
  workspace: Workspace,
): Promise<void> {
  const edited = new Map(
    diagnostics.filter(({ code }) => code === "edited-file").map((one) => [one.file, one]),
  );
  if (edited.size === 0) return;
  const compare = await startComparing();
  const slots = new Slots(workspace, territory);
  for (const file of files) {
    const found = edited.get(file.path);
    const bytes = found && slots.open(file, ignore)?.bytes;
    const generated = bytes && Buffer.from(file.content);
    if (!found || !generated || bytes.equals(generated)) continue;
    // A shared file can hold several of our entries.
    found.diff = (found.diff ?? "") + compare(file.path, generated, bytes);
  }
}

async function startComparing(): Promise<Compare> {
  const { structuredPatch } = await import("diff");
  const deadline = Date.now() + MS_FOR_ALL_FILES;
  return (path, before, after) => {
    const [from, to] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
    if (isBinary(before) || isBinary(after)) return `Binary files ${from} and ${to} differ\n`;
    const timeout = Math.min(MS_FOR_ONE_FILE, deadline - Date.now());
    const patch =
      timeout > 0 &&
      structuredPatch(from, to, comparable(before), comparable(after), "", "", {
        context: CONTEXT_LINES,
        timeout,
      });
    if (!patch) return `Files ${from} and ${to} differ, and would take too long to compare\n`;
    if (before && after && patch.hunks.length === 0) return `Only the mode of ${path} changes\n`;
    const lines = patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@`,
      ...lines,
    ]);
    return [`--- ${from}`, `+++ ${to}`, ...lines, ""].join("\n");
  };
}

/** In a unified diff, an empty range names the line before it. */
function rangeOf(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

function isBinary(bytes: Buffer | undefined): boolean {
  return !!bytes && (bytes.includes(0) || !isUtf8(bytes));
}

function comparable(bytes: Buffer | undefined): string {
  return bytes ? withoutCarriageReturns(bytes).toString() : "";
}
