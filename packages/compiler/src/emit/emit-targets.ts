import { ignore } from "../result.js";
import type { EmitRun } from "./emit-run.js";
import { emitTarget, type TargetResult } from "./emit-target.js";
import { OutputSet } from "./outputs.js";
import type { Target } from "./targets.js";

/**
 * Emits the selected targets, by name. A host that loads another's folder must know what is written there,
 * so a target that the project has, and that has not been emitted, is tried out when one asks.
 */
export function emitTargets(
  selected: readonly Target[],
  configured: readonly Target[],
  shared: Omit<EmitRun, "isWrittenFor">,
): Map<string, TargetResult> {
  const results = new Map<string, TargetResult>();
  const written = new Map<string, TargetResult["written"]>();
  const run: EmitRun = {
    ...shared,
    isWrittenFor(name, agent) {
      if (!written.has(name)) tryOut(name);
      return !!written.get(name)?.has(agent);
    },
  };
  const tryOut = (name: string): void => {
    // Set first, since two hosts may load each other's folders.
    written.set(name, new Set());
    const target = [...selected, ...configured].find(({ adapter }) => adapter.name === name);
    if (target)
      written.set(
        name,
        emitTarget(target, { ...run, report: ignore, outputs: new OutputSet(ignore) }).written,
      );
  };

  const lendersFirst = selected.toSorted((a, b) => Number(!!a.adapter.borrows) - Number(!!b.adapter.borrows));
  for (const target of lendersFirst) {
    const result = emitTarget(target, run);
    results.set(target.adapter.name, result);
    written.set(target.adapter.name, result.written);
  }
  return results;
}
