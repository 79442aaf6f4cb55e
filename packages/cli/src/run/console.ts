import { setMaxListeners } from "node:events";
import type { RunOptions, RunProgress } from "@rolecast/runtime";
import { diagnostic, type Report } from "@rolecast/schema";
import { EXIT } from "../exit.js";
import { showProgress } from "../present/run.js";
import { watchForStop } from "../stop.js";
import { ask, canAsk } from "./ask.js";
import type { RunFlags } from "./flags.js";

type Console = Pick<RunOptions, "approve" | "onProgress"> & { signal: AbortSignal; release(): void };

/** Connects one run to the process: its output, its questions and its signals. */
export function openConsole({ yes, json }: RunFlags, report: Report): Console {
  const [stop, stuck] = [watchForStop(), new AbortController()];
  const signal = AbortSignal.any([stop.signal, stuck.signal]);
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
    return ask(request, signal).finally(showHeld);
  };
  const onRejection = (reason: unknown): void => {
    const message = `A promise that nothing waited for failed: ${reason instanceof Error ? reason.message : reason}`;
    report(
      diagnostic("extension-failed", { message, hint: "Look for a missing `await` in your extensions." }),
    );
  };

  // Node has nothing left to wait for, and would end without a word.
  const onStuck = (): void => {
    const message = "The run is waiting for a promise that nothing will settle.";
    report(diagnostic("extension-failed", { message, hint: "Look at your extensions' handlers and tools." }));
    stuck.abort(EXIT.failure);
  };

  // LangGraph listens to a signal once for each call in an answer, and Node would warn from the eleventh.
  setMaxListeners(0);
  process.on("unhandledRejection", onRejection).once("beforeExit", onStuck);
  return {
    signal,
    approve: yes ? () => true : canAsk() ? askAlone : undefined,
    onProgress: show,
    release() {
      showHeld();
      stop.release();
      process.off("unhandledRejection", onRejection).off("beforeExit", onStuck);
    },
  };
}
