import { type AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { runFailure } from "../failure.js";
import type { Answer } from "./listener.js";

const FINISHED = /^(end_turn|stop|stop_sequence|eos|eos_token|tool_use|tool_calls|function_call)$/i;
const TOO_LONG = /^(max_tokens|length|model_context_window_exceeded)$/i;

/** The clients take a stream that just stops for a whole answer, and complete a call's JSON by guessing. */
export function checkAnswer(response: AIMessage, { reason }: Answer, model: string): void {
  const answer = `The answer of ${model}`;
  if (!reason) throw runFailure(`${answer} broke off before its end.`, "Run it again.");
  if (TOO_LONG.test(reason))
    throw runFailure(`${answer} was cut off at its token limit.`, "Ask for the work in smaller steps.");
  if (!FINISHED.test(reason))
    throw runFailure(
      `${answer} was stopped, with the reason "${reason}".`,
      "Run it again, or reword the task.",
    );
  const calls = AIMessageChunk.isInstance(response) ? (response.tool_call_chunks ?? []) : [];
  if (response.invalid_tool_calls?.length || !calls.every(({ args }) => isJson(args?.trim() || "{}")))
    throw runFailure(`${answer} has a malformed tool call.`, "Run it again, or use another model.");
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
