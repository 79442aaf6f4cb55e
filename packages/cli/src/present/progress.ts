import type { BuildProgress } from "@rolecast/compiler";
import { plural } from "./text.js";

const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";
const STAGES = { read: "Reading sources", compare: "Comparing files", write: "Writing files" };

interface ProgressLine {
  /** Absent away from a terminal, which spares the build the counting. */
  update?: (progress: BuildProgress) => void;
  clear(): void;
}

/** One line that appears once a build has taken a while. A build seldom yields, so no timer could draw it. */
export function progressLine(stream: NodeJS.WriteStream): ProgressLine {
  if (!stream.isTTY || process.env.TERM === "dumb") return { clear() {} };
  let due = 0;
  let shown: BuildProgress["stage"] | undefined;
  return {
    update(progress) {
      const now = performance.now();
      if (progress.stage === "read") due = now + QUIET_MS;
      if (now < due && (!shown || shown === progress.stage)) return;
      const text =
        progress.stage === "compile"
          ? `Compiling for ${progress.target}: ${plural(progress.done, "agent")}`
          : STAGES[progress.stage];
      stream.write(CLEAR_LINE + text.slice(0, (stream.columns || 80) - 1));
      [due, shown] = [now + REDRAW_MS, progress.stage];
    },
    clear() {
      if (shown) stream.write(CLEAR_LINE);
      shown = undefined;
    },
  };
}
