import { setTimeout as sleep } from "node:timers/promises";
import { LinearClient } from "@linear/sdk";
import type { Access } from "./access.js";
import { explainFailure } from "./failures.js";

export interface Connection extends Access {
  attempts: number;
  /** For each attempt. */
  timeoutMs: number;
  /** Before the second attempt. It doubles for each one after that. */
  pauseMs: number;
  /** Gives up at once. */
  signal?: AbortSignal | undefined;
}

const LONGEST_WAIT_MS = 5000;

export function connect(access: Access): Connection {
  return { ...access, attempts: 3, timeoutMs: 15_000, pauseMs: 300 };
}

/** Sends an operation, which must be safe to send twice. Whatever goes wrong, it throws a `Problem`. */
export async function request<Data>(
  connection: Connection,
  query: string,
  variables: Record<string, unknown>,
): Promise<Data> {
  const { attempts, pauseMs, signal } = connection;
  for (let attempt = 1; ; attempt++) {
    try {
      return await send<Data>(connection, query, variables);
    } catch (error) {
      const problem = explainFailure(error, connection);
      const { retryInMs = Infinity } = problem.details;
      if (attempt >= attempts || retryInMs > LONGEST_WAIT_MS) throw problem;
      await sleep(Math.max(retryInMs, pauseMs * 2 ** (attempt - 1)), undefined, { signal }).catch(() => {
        throw problem;
      });
    }
  }
}

async function send<Data>(
  { url, key, timeoutMs, signal }: Connection,
  query: string,
  variables: Record<string, unknown>,
): Promise<Data> {
  // Not `AbortSignal.timeout`: inside `AbortSignal.any`, Node 20 may collect it before it fires.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  const abandon = (): void => deadline.abort();
  if (signal?.aborted) abandon();
  signal?.addEventListener("abort", abandon);
  try {
    // The SDK takes a signal for a client, and not for a request.
    const options = { apiKey: key, apiUrl: url.href, signal: deadline.signal, redirect: "manual" } as const;
    const { data } = await new LinearClient(options).client.rawRequest(query, variables);
    return data as Data;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abandon);
  }
}
