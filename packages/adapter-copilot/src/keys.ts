import type { KeyRule, KeyTable } from "@rolecast/plugin-kit";
import { isMap } from "@rolecast/schema";

export function isTextOrList(value: unknown): value is string | string[] {
  return [value].flat().every((item) => typeof item === "string");
}

const handoffs: KeyRule = {
  expects: "a list of maps, each with a label and an agent",
  test: (value) =>
    Array.isArray(value) &&
    value.every((item) => isMap(item) && typeof item.label === "string" && typeof item.agent === "string"),
};

export const KEYS: KeyTable = {
  tools: { expects: "a list of tools", test: isTextOrList },
  model: { expects: "a model, or a list of models", test: isTextOrList },
  "model-policy": ["preferred", "required"],
  "reasoning-effort": "text",
  target: ["vscode", "github-copilot"],
  "user-invocable": "boolean",
  "disable-model-invocation": "boolean",
  infer: "boolean",
  "argument-hint": "text",
  agents: "list",
  handoffs,
  skills: "list",
  hooks: "map",
  "mcp-servers": "map",
  github: "map",
  "strict-tools-list": "boolean",
  "deferred-tool-loading": "boolean",
  "include-custom-instructions": "boolean",
  advancedOptions: "map",
  metadata: "map",
};
