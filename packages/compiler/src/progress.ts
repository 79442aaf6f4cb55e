import type { Adapter } from "@rolecast/plugin-kit";

export type BuildProgress =
  { stage: "read" | "compare" | "write" } | { stage: "compile"; target: string; done: number };

/** The same adapter, which also tells how many agents it has been handed. */
export function withProgress(adapter: Adapter, onProgress: (progress: BuildProgress) => void): Adapter {
  let done = 0;
  return {
    ...adapter,
    emit(agent, context) {
      onProgress({ stage: "compile", target: adapter.name, done: ++done });
      return adapter.emit(agent, context);
    },
  };
}
