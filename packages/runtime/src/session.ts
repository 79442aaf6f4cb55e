import type { Cast, CastMember, RunEvents } from "@rolecast/plugin-kit";
import type { Log } from "./log.js";
import type { Model } from "./model/choose.js";
import type { Environment } from "./secrets.js";
import type { Services } from "./services/services.js";
import type { Approval } from "./tools/permission.js";

/** What all the agents of one run share. */
export interface Session extends Services {
  cast: Cast;
  /** With no link in it. */
  root: string;
  env: Environment;
  log: Log;
  signal: AbortSignal;
  modelOf(member: CastMember, inherited: Model): Model;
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
