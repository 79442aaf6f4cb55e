import type { Adapter } from "@rolecast/plugin-kit";
import { observe } from "./emit/observe.js";

export type BuildProgress =
  { stage: "read" | "compare" | "write" } | { stage: "compile"; target: string; done: number };

/** The same adapter, which also tells how many agents it has been handed. */
export function withProgress(adapter: Adapter, onProgress: (progress: BuildProgress) => void): Adapter {
  let done = 0;
  return observe(adapter, () => onProgress({ stage: "compile", target: adapter.name, done: ++done }));
}
