import { setMaxListeners } from "node:events";
import type { RunOptions, RunProgress } from "@rolecast/runtime";
import { diagnostic, type Report } from "@rolecast/schema";
import { showProgress } from "../present/run.js";
import { watchForStop } from "../stop.js";
import { ask, canAsk } from "./ask.js";
import type { RunFlags } from "./flags.js";

type Console = Pick<RunOptions, "approve" | "onProgress"> & { signal: AbortSignal; release(): void };

/** Connects one run to the process: its output, its questions and its signals. */
export function openConsole({ yes, json }: RunFlags, report: Report): Console {
  const stop = watchForStop();
  /** What other delegates do while a question is open. It would push the question off the screen. */
  let held: RunProgress[] | undefined;
  const show = (progress: RunProgress): void => {
    if (held) held.push(progress);
    else if (progress.type === "diagnostic") report(progress.diagnostic);
    else if (!json) showProgress(progress);
  };
  const showHeld = (): void => {
    const waiting = held ?? [];
    held = undefined;
    waiting.forEach(show);
  };
  const askAlone: RunOptions["approve"] = (request) => {
    held = [];
    return ask(request, stop.signal).finally(showHeld);
  };
  const onRejection = (reason: unknown): void => {
    const message = `A promise that nothing waited for failed: ${reason instanceof Error ? reason.message : reason}`;
    report(
      diagnostic("extension-failed", { message, hint: "Look for a missing `await` in your extensions." }),
    );
  };

  // LangGraph listens to a signal once for each call in an answer, and Node would warn from the eleventh.
  setMaxListeners(0);
  process.on("unhandledRejection", onRejection);
  return {
    signal: stop.signal,
    approve: yes ? () => true : canAsk() ? askAlone : undefined,
    onProgress: show,
    release() {
      showHeld();
      stop.release();
      process.off("unhandledRejection", onRejection);
    },
  };
}
