import { classifyRateLimitError, parseRetryAfterMs } from "@langchain/core/utils/async_caller";
import { causesOf, describe, type RunFailure, runFailure } from "../failure.js";
import type { Session } from "../session.js";
import type { Model } from "./choose.js";

const LONGEST_QUOTE = 500;
const RETRIES = 3;
const LONGEST_WAIT_MS = 60_000;

/** LangChain's own rule gives up on a 429 that has no `retry-after`, which is how many servers send one. */
export function retryOptions({ log, signal }: Session): {
  maxRetries: number;
  onFailedAttempt(error: Error): void;
} {
  return {
    maxRetries: RETRIES,
    onFailedAttempt(error) {
      const status = statusOf(error);
      const limit = classifyRateLimitError(error);
      const header = (error as { headers?: Headers }).headers?.get?.("retry-after");
      const retryAfterMs = limit?.retryAfterMs ?? parseRetryAfterMs(header) ?? 0;
      const mayPass = limit
        ? limit.action !== "stop"
        : status === undefined || status === 408 || status >= 500;
      if (signal.aborted || !mayPass || retryAfterMs > LONGEST_WAIT_MS) throw error;
      log.retrying(describe(error));
      // The client waits at least this long.
      Object.assign(error, { retryAfterMs });
    },
  };
}

export function modelFailure({ log }: Session, { name, provider }: Model, error: unknown): RunFailure {
  const status = statusOf(error) ?? 0;
  const hints: Record<number, string> = {
    0: `Run it again. If it keeps failing, check your connection and ${provider.urlVariables[0]}.`,
    401: `Check ${provider.keyVariable}.`,
    403: `Check that ${provider.keyVariable} may use this model.`,
    404: `Check the model's id, and ${provider.urlVariables[0]} if you set it.`,
    429: "Wait, or check your plan's limits, and run it again.",
  };
  const hint = hints[status] ?? (status >= 500 ? "Run it again later." : "The server's message says why.");
  // A proxy may answer with a whole page. It is cut after masking, or half a key could stay.
  const cause = log.redactor.clean(describe(error)).slice(0, LONGEST_QUOTE);
  const failure = runFailure(`${name} failed: ${cause}.`, hint);
  // DeepAgents looks at the cause: it summarises and tries again when the context is full.
  return Object.assign(failure, { cause: error });
}

function statusOf(error: unknown): number | undefined {
  return causesOf(error)
    .map((cause) => (cause as { status?: unknown } | undefined)?.status)
    .find((status) => typeof status === "number");
}
