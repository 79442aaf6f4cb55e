import type { Adapter, HostAgent, KeyRule } from "@rolecast/plugin-kit";

export const SKILLS = ".deepagents/skills";

// A Bedrock ARN and a tag such as `llama3:8b` have a colon too, but name no provider.
const MODEL_ID = /^(?!arn:)[a-z][a-z_-]*:\S+$/;

export const MODEL_KEY: KeyRule = {
  expects: "a model written as provider:id",
  test: (value) => typeof value === "string" && MODEL_ID.test(value),
};

/**
 * What the three targets have in common. None is a `variantOf` another: they have different tools, and Python
 * and JavaScript spell some providers differently.
 */
export const DEEP_AGENTS: Pick<Adapter, "skillTool" | "models"> = { skillTool: "Read", models: MODEL_ID };

export function modelOf({ keys, model }: HostAgent): string | undefined {
  return (keys.model as string | undefined) ?? model;
}
