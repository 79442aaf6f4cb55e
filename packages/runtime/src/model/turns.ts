import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage } from "@langchain/core/messages";
import { diagnostic } from "@rolecast/schema";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { RunFailure, runFailure } from "../failure.js";
import type { Session, Worker } from "../session.js";
import type { Model } from "./choose.js";
import { modelFailure, retryOptions } from "./errors.js";
import { type Answer, Listener } from "./listener.js";

export class TurnLimit extends RunFailure {}

/** An agent's client, and the middleware that streams each answer, checks it, and counts it against `max_turns`. */
export function takeTurns(
  session: Session,
  { member, model, caller }: Worker,
): { client: BaseChatModel; middleware: AgentMiddleware } {
  const { log } = session;
  const { name, settings, origin } = member;
  let turns = 0;
  const listener = new Listener((text) => caller || log.stream(text));

  const middleware = createMiddleware({
    name: "RolecastTurns",
    async wrapModelCall(request, handler) {
      if (turns >= (settings.max_turns ?? Number.POSITIVE_INFINITY)) {
        const message = `"${name}" was stopped at its max_turns of ${turns}, before it had finished.`;
        const hint = "Raise max_turns, or give it a smaller task.";
        throw new TurnLimit(diagnostic("run-failed", { message, hint, at: origin?.child("max_turns") }));
      }
      const answer: Answer = { text: "" };
      listener.answer = answer;
      let response: AIMessage;
      try {
        response = await handler(request);
      } catch (error) {
        throw modelFailure(model, error);
      } finally {
        listener.answer = undefined;
        log.said(name, answer.text);
        if (!caller) log.endStream();
      }
      turns++;
      checkWhole(response, answer, model);
      await session.fire("agent_response", { response }, name);
      return response;
    },
  });
  return {
    client: model.provider.connect(model, { ...retryOptions(session), callbacks: [listener] }),
    middleware,
  };
}

/** The clients take a stream that just stops for a whole answer, and would complete a call's JSON by guessing. */
function checkWhole(response: AIMessage, { reason }: Answer, { name }: Model): void {
  if (!reason) throw runFailure(`The answer of ${name} broke off before its end.`, "Run it again.");
  if (reason === "max_tokens" || reason === "length")
    throw runFailure(
      `The answer of ${name} was cut off at its token limit.`,
      "Ask for the work in smaller steps.",
    );
  if (response.invalid_tool_calls?.length)
    throw runFailure(
      `${name} made a tool call that is not valid JSON.`,
      "Run it again, or use another model.",
    );
}
