import { randomUUID } from "node:crypto";
import type { CommandCall, ExtensionTool } from "@rolecast/plugin-kit";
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
  async start(): Promise<void> {
    await this.#post("Assembly started: scout, planner, worker, reviewer.", this.#stopped.signal);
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
        if (Object.keys(others).length > 0)
          return `Not posted. Give only "body": this tool comments on ${this.issue.identifier} alone.`;
        if (typeof body !== "string" || !body.trim()) return 'Not posted. "body" must be some text.';
        const problem = await this.#postOrWarn(body, "A progress comment", this.#stopped.signal);
        return problem ? `Not posted. ${problem.message} Go on with the work.` : "Posted.";
      },
    };
  }

  /** Abandons what is being posted. If the run did not complete, says so on the issue, and never why. */
  async stop(status: "completed" | "failed" | "interrupted" | "not-started"): Promise<void> {
    this.#stopped.abort();
    if (!this.#hasStarted || status === "completed") return;
    const isInterrupted = status === "interrupted";
    const body = `Assembly ${isInterrupted ? "was interrupted" : "failed"} before it finished.`;
    const signal = isInterrupted ? AbortSignal.timeout(PARTING_MS) : undefined;
    await this.#postOrWarn(body, "The comment that the assembly stopped", signal);
  }

  async #post(body: string, signal: AbortSignal | undefined): Promise<void> {
    const id = this.#unconfirmed.get(body) ?? randomUUID();
    this.#unconfirmed.set(body, id);
    await postComment({ ...this.linear, signal }, this.issue, body, id);
    this.#unconfirmed.delete(body);
  }

  async #postOrWarn(
    body: string,
    what: string,
    signal: AbortSignal | undefined,
  ): Promise<Problem | undefined> {
    try {
      await this.#post(body, signal);
      return undefined;
    } catch (error) {
      const problem = error as Problem;
      const message = `${what} may not have reached ${this.issue.identifier}. ${problem.message}`;
      this.report(warning("comment-not-posted", message, problem.details.hint));
      return problem;
    }
  }
}
