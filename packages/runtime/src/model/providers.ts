import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel, BaseChatModelParams } from "@langchain/core/language_models/chat_models";
import type { BaseMessageChunk } from "@langchain/core/messages";
import { ChatOpenAICompletions } from "@langchain/openai";

export interface Provider {
  name: string;
  keyVariable: string;
  /** The endpoint comes from the environment alone, or a project could have your key sent anywhere. */
  urlVariables: readonly string[];
  /** Whether a tool's result may be an image or a PDF. */
  readsMedia: boolean;
  connect(
    model: { id: string; key: string; url: string | undefined },
    options: BaseChatModelParams,
  ): BaseChatModel;
}

/** Not ChatOpenAI, which turns to the Responses API for some ids. Few other servers speak that. */
class Completions extends ChatOpenAICompletions {
  // Some servers never name the role.
  protected override _convertCompletionsDeltaToBaseMessageChunk(
    ...[delta, response, role]: Parameters<
      ChatOpenAICompletions["_convertCompletionsDeltaToBaseMessageChunk"]
    >
  ): BaseMessageChunk {
    return super._convertCompletionsDeltaToBaseMessageChunk(delta, response, role ?? "assistant");
  }
}

/** LangChain allows an id that it does not know 4,096 tokens, too few to write a file. It does know the old ones. */
function maxTokensOf(id: string): number | undefined {
  return id.startsWith("claude-3") ? undefined : 16_384;
}

export const PROVIDERS: readonly Provider[] = [
  {
    name: "anthropic",
    keyVariable: "ANTHROPIC_API_KEY",
    urlVariables: ["ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"],
    readsMedia: true,
    connect: ({ id, key, url }, options) =>
      new ChatAnthropic({
        ...options,
        model: id,
        apiKey: key,
        anthropicApiUrl: url,
        maxTokens: maxTokensOf(id),
      }),
  },
  {
    name: "openai",
    keyVariable: "OPENAI_API_KEY",
    urlVariables: ["OPENAI_BASE_URL", "OPENAI_API_BASE"],
    readsMedia: false,

    connect: ({ id, key, url }, options) =>
      new Completions({ ...options, model: id, apiKey: key, configuration: { baseURL: url } }),
  },
];
