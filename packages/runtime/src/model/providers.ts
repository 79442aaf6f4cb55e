import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel, BaseChatModelParams } from "@langchain/core/language_models/chat_models";
import { ChatOpenAICompletions } from "@langchain/openai";

export interface Provider {
  name: string;
  keyVariable: string;
  /** The endpoint comes from the environment alone, or a project could have your key sent anywhere. */
  urlVariables: readonly string[];
  connect(
    model: { id: string; key: string; url: string | undefined },
    options: BaseChatModelParams,
  ): BaseChatModel;
}

export const PROVIDERS: readonly Provider[] = [
  {
    name: "anthropic",
    keyVariable: "ANTHROPIC_API_KEY",
    urlVariables: ["ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"],
    connect: ({ id, key, url }, options) =>
      new ChatAnthropic({ ...options, model: id, apiKey: key, anthropicApiUrl: url }),
  },
  {
    name: "openai",
    keyVariable: "OPENAI_API_KEY",
    urlVariables: ["OPENAI_BASE_URL", "OPENAI_API_BASE"],
    // ChatOpenAI turns to the Responses API for some ids, which few other servers speak.
    connect: ({ id, key, url }, options) =>
      new ChatOpenAICompletions({ ...options, model: id, apiKey: key, configuration: { baseURL: url } }),
  },
];
