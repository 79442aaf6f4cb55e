import { randomUUID } from "node:crypto";
import type { CommandCall, ExtensionTool, RunOutcome } from "@rolecast/plugin-kit";
import { type Issue, postComment } from "./issues.js";
import { type Problem, warning } from "./problem.js";
import type { Connection } from "./request.js";

/** The longest that the last comment may keep someone waiting who has pressed Ctrl-C. */
const PARTING_MS = 2000;

/** All that one assembly posts, to its one issue. */
export class Commenter {
  /** The id of each text that may or may not have been stored, in case the model sends it again. */
  readonly #unconfirmed = new Map<string, string>();
  readonly #stopped = new AbortController();
  #hasStarted = false;

  constructor(
    private readonly linear: Connection,
    private readonly issue: Issue,
    private readonly report: CommandCall["report"],
  ) {}

  /** Throws a `Problem`, so that a key that cannot comment is found before any work is done. */
  async start(signal: AbortSignal): Promise<void> {
    try {
      await this.#post("Assembly started: scout, planner, worker, reviewer.", signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    this.#hasStarted = true;
  }

  get tool(): ExtensionTool {
    return {
      name: "linear_comment",
      description: `Posts a comment on ${this.issue.identifier}, the issue being worked on.`,
      schema: {
        type: "object",
        properties: { body: { type: "string", description: "The comment, in Markdown" } },
        required: ["body"],
      },
      run: async ({ body, ...others }) => {
        // A model may name the issue though it need not. Any other name is a try for somewhere else.
        if (Object.values(others).some((value) => value !== this.issue.identifier))
          return `Not posted. Give only "body": this tool comments on ${this.issue.identifier} alone.`;
        if (typeof body !== "string" || !body.trim()) return 'Not posted. "body" must be some text.';
        const { signal } = this.#stopped;
        try {
          await this.#post(body, signal);
          return "Posted.";
        } catch (error) {
          if (!signal.aborted) this.#warn("A progress comment", error as Problem);
          return `It may not have been posted. ${(error as Problem).message} Go on with the work.`;
        }
      },
    };
  }

  /** Abandons what is being posted. If the run did not complete, says so on the issue, and never why. */
  async stop(status: RunOutcome["status"]): Promise<void> {
    this.#stopped.abort();
    if (!this.#hasStarted || status === "completed") return;
    const isInterrupted = status === "interrupted";
    const body = `Assembly ${isInterrupted ? "was interrupted" : "failed"} before it finished.`;
    const signal = isInterrupted ? AbortSignal.timeout(PARTING_MS) : undefined;
    await this.#post(body, signal).catch((problem) => this.#warn("The last comment", problem));
  }

  async #post(body: string, signal: AbortSignal | undefined): Promise<void> {
    const id = this.#unconfirmed.get(body) ?? randomUUID();
    this.#unconfirmed.set(body, id);
    await postComment({ ...this.linear, signal }, this.issue, body, id);
    this.#unconfirmed.delete(body);
  }

  #warn(what: string, { message, details }: Problem): void {
    const text = `${what} may not have reached ${this.issue.identifier}. ${message}`;
    this.report(warning("comment-not-posted", text, details.hint));
  }
}
