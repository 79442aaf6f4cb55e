import { realpathSync } from "node:fs";
import type { Cast, RunOutcome } from "@rolecast/plugin-kit";
import { type RecordWriter, type RunRecord, startRecord } from "@rolecast/run-records";
import { type Diagnostic, diagnostic } from "@rolecast/schema";
import { type Conversation, converse, openConversation } from "./agent.js";
import { diagnosticOf, RunFailure } from "./failure.js";
import { Log, type RunProgress } from "./log.js";
import { chooseModel, type Model } from "./model/choose.js";
import { type Environment, Redactor } from "./secrets.js";
import { createServices } from "./services/services.js";
import type { Session } from "./session.js";
import type { Approval } from "./tools/permission.js";

export interface RunOptions {
  /** What the compiler's `prepareRun` gave. */
  cast: Cast;
  task: string;
  /** `provider:id`, or an alias under `models.runtime`, for the agent and all its delegates. */
  model?: string | undefined;
  /** For keys and endpoints, and for shell commands, which get it without the keys. Default: the process's. */
  env?: Environment | undefined;
  /** Decides each write or command that needs approval. Without it, they are refused. */
  approve?: ((request: Approval) => boolean | Promise<boolean>) | undefined;
  /** Interrupts the run. */
  signal?: AbortSignal | undefined;
  /** Called once the agent and its model are in order. If it throws, so does `run`, and nothing is run. */
  onStart?: (() => unknown) | undefined;
  onProgress?: ((progress: RunProgress) => void) | undefined;
}

export interface RunResult extends RunOutcome {
  /** Absent when it did not start. */
  run?: RunRecord;
  diagnostics: Diagnostic[];
}

/** Runs an agent on DeepAgents, holds it and its delegates to its tools, and keeps a record. */
export async function run(options: RunOptions): Promise<RunResult> {
  const { cast, task, env = process.env } = options;
  const log = new Log(new Redactor(env), options.onProgress);
  const notStarted: RunResult = { status: "not-started", output: "", diagnostics: log.diagnostics };
  const modelOf = chooseModel(cast.models, options.model, env, log.report);
  try {
    const model = modelOf(cast.agent);
    // A lead does nothing without its delegates, so their faults show before anything is done.
    if (cast.leadTools) for (const delegate of cast.delegates) modelOf(delegate, model);
    const conversation = await openConversation(cast.agent, task, log.report);
    if (!conversation) return notStarted;
    await options.onStart?.();
    const record = openRecord(cast, model, log.redactor.clean(task));
    return await runRecorded(options, { env, log, modelOf }, { model, conversation, record });
  } catch (error) {
    if (!(error instanceof RunFailure)) throw error;
    log.report(error.diagnostic);
    return notStarted;
  }
}

function openRecord({ root, agent }: Cast, { name: model }: Model, task: string): RecordWriter {
  try {
    return startRecord(root, { agent: agent.name, model, task });
  } catch (error) {
    const message = `The run's record cannot be written (${(error as NodeJS.ErrnoException).code}).`;
    const hint = "Make it a folder that you can write to.";
    throw new RunFailure(diagnostic("write-failed", { message, hint, at: { file: ".rolecast/runs" } }));
  }
}

async function runRecorded(
  options: RunOptions,
  shared: Pick<Session, "env" | "log" | "modelOf">,
  { model, conversation, record }: { model: Model; conversation: Conversation; record: RecordWriter },
): Promise<RunResult> {
  const { log } = shared;
  const { agent: member } = options.cast;
  const session = createSession(options, shared, record.id);
  log.record = record;
  let failure: Diagnostic | undefined;
  let status: Exclude<RunOutcome["status"], "not-started"> = "completed";
  await session.fire("session_start", { state: { messages: [...conversation.messages] } }, member.name);
  try {
    await converse(session, { member, model }, conversation);
  } catch (error) {
    // Delegates and commands that are still at work stop too. The first failure is the one that counts.
    session.fail(error);
    status = options.signal?.aborted ? "interrupted" : "failed";
    if (status === "failed") failure = diagnosticOf(session.signal.reason);
  }
  log.endStream();
  if (failure) log.report(failure);
  const error = status === "interrupted" ? "The run was interrupted." : failure?.message;
  log.record = undefined;
  const finished = record.finish(status, error && log.redactor.clean(error));
  await session.fire("session_end", { state: { messages: conversation.messages } }, member.name);

  const last = conversation.messages.at(-1);
  const output = log.redactor.clean(last?.type === "ai" ? last.text : "");
  return { status, output, run: finished, diagnostics: log.diagnostics };
}

function createSession(
  { cast, approve, signal: interrupt }: RunOptions,
  shared: Pick<Session, "env" | "log" | "modelOf">,
  run_id: string,
): Session {
  const { env, log } = shared;
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(interrupt ? [interrupt] : [])]);
  const root = realpathSync(cast.root);
  const services = createServices(root, env, signal);
  let asked: Promise<unknown> = Promise.resolve();
  return {
    ...shared,
    ...services,
    cast,
    root,
    signal,
    fail: (error) => failed.abort(error),
    approve:
      approve &&
      ((request) => {
        const answer = asked.then(() => !signal.aborted && approve(log.redactor.clean(request)));
        asked = answer;
        return answer;
      }),
    fire(event, payload, agent) {
      const context = { ...services, assistant_id: cast.agent.name, runtime: { agent, run_id, signal } };
      return cast.fire(event, payload, context, log.report);
    },
  };
}
