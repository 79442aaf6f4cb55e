import { BaseCallbackHandler, type HandleLLMNewTokenCallbackFields } from "@langchain/core/callbacks/base";

/** One answer, as far as it has come. */
export interface Answer {
  text: string;
  /** Why it ended, in the provider's word. A stream that breaks off gives none. */
  reason?: string;
}

/** Makes a client stream, and follows the answer that it is told to. */
export class Listener extends BaseCallbackHandler {
  readonly name = "RolecastListener";
  readonly lc_prefer_streaming = true;
  override awaitHandlers = true;
  /** Set only during a turn: DeepAgents uses the same client to summarise. */
  answer: Answer | undefined;

  constructor(private readonly onText: (text: string) => void) {
    super();
  }

  override handleLLMNewToken(...args: unknown[]): void {
    const { answer } = this;
    const { chunk } = (args[5] ?? {}) as HandleLLMNewTokenCallbackFields;
    if (!answer || !chunk || !("message" in chunk)) return;
    const { message, generationInfo } = chunk;
    answer.text += message.text;
    answer.reason ||= generationInfo?.finish_reason ?? message.additional_kwargs.stop_reason;
    this.onText(message.text);
  }
}
