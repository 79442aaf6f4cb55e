import type { Adapter, HostAgent, KeyRule, Machine, SearchPlace } from "@rolecast/plugin-kit";

export const SKILLS = ".deepagents/skills";
export const CODE_AGENTS = ".deepagents/agents";
export const EXTENSION = ".deepagents/extensions/rolecast";
export const EXTENSION_SPECS = `${EXTENSION}/subagents.json`;

const LONGEST_FOLDER_NAME = 255;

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

export function isFolderName(name: string): boolean {
  return !/[/\\\0]|^\.\.?$/.test(name) && Buffer.byteLength(name) <= LONGEST_FOLDER_NAME;
}

/** Both CLIs work from the repository's root, which may be any folder above the current one. */
export function projectPlaces({ folders, home }: Machine, path: string): SearchPlace[] {
  return folders.filter((root) => root !== home).map((root) => ({ root, paths: [path], level: "project" }));
}
