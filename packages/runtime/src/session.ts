import { realpathSync } from "node:fs";
import type { Cast, CastMember, RunEvents } from "@rolecast/plugin-kit";
import type { Log } from "./log.js";
import type { Model, ModelChoice } from "./model/choose.js";
import type { Environment } from "./secrets.js";
import { createServices, type Services } from "./services/services.js";
import type { Approval } from "./tools/permission.js";

/** What all the agents of one run share. */
export interface Session extends Services {
  cast: Cast;
  /** With no link in it. */
  root: string;
  env: Environment;
  log: Log;
  signal: AbortSignal;
  modelOf: ModelChoice;
  /** Asks one question at a time. Absent when there is no one to ask. */
  approve: ((request: Approval) => Promise<boolean>) | undefined;
  fire<E extends keyof RunEvents>(event: E, payload: RunEvents[E], agent: string): Promise<void>;
  /** Ends the whole run, from however deep. */
  fail(error: unknown): void;
}

/** An agent at work. A delegate has a caller, whose restriction holds for it too. */
export interface Worker {
  member: CastMember;
  model: Model;
  caller?: CastMember | undefined;
}

export interface SessionOptions extends Pick<Session, "cast" | "env" | "log" | "modelOf"> {
  id: string;
  approve: ((request: Approval) => boolean | Promise<boolean>) | undefined;
  signal: AbortSignal;
}

export function createSession({ id, approve, signal: interrupt, ...shared }: SessionOptions): Session {
  const { cast, env, log } = shared;
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, interrupt]);
  const root = realpathSync(cast.root);
  const services = createServices(root, env, signal);
  let asked = Promise.resolve(false);
  return {
    ...shared,
    ...services,
    root,
    signal,
    fail: (error) => failed.abort(error),
    approve:
      approve &&
      ((request) => {
        asked = asked.then(() => !signal.aborted && approve(log.redactor.clean(request)));
        return asked;
      }),
    fire(event, payload, agent) {
      const context = { ...services, assistant_id: cast.agent.name, runtime: { agent, run_id: id, signal } };
      return cast.fire(event, payload, context, log.report);
    },
  };
}
