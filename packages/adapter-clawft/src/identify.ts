import {
  type FoundAgent,
  findMismatch,
  type HostFile,
  parseYaml,
  type ReadContext,
} from "@rolecast/plugin-kit";
import { diagnostic } from "@rolecast/schema";
import { KEYS } from "./keys.js";
import { isDefinition, LARGEST_FILE } from "./layout.js";
import { toVariables } from "./read.js";

type Keys = Record<string, unknown>;

export function recognises(file: HostFile): boolean {
  const keys = keysOf(file);
  return !!keys && "name" in keys && ("system_prompt" in keys || "allowed_tools" in keys);
}

export function identify(file: HostFile, context: ReadContext): FoundAgent[] {
  if (!isDefinition(file, context)) return [];
  const keys = keysOf(file);
  const fault = findFault(file, keys);
  if (!fault) return [{ name: String(keys?.name), description: String(keys?.description) }];
  const message = `clawft does not load this file: ${fault}.`;
  const hint = "Correct it, or remove it.";
  context.report(
    diagnostic("invalid-value", { message, hint, at: { file: file.file }, severity: "warning" }),
  );
  return [];
}

function keysOf({ file, text }: HostFile): Keys | undefined {
  return parseYaml(file, text, () => {})?.data;
}

function findFault({ path, text }: HostFile, keys: Keys | undefined): string | undefined {
  if (Buffer.byteLength(text) > LARGEST_FILE) return "it is over 10,240 bytes";
  if (path.includes("..")) return 'its name holds ".."';
  if (path.endsWith(".json") && !isJson(text)) return "it is not valid JSON";
  if (!keys) return "it is not a valid YAML map";
  if (typeof keys.name === "object" || keys.name === undefined) return "it has no name";
  if (typeof keys.description === "object" || keys.description === undefined) return "it has no description";
  if (keys.system_prompt && typeof keys.system_prompt === "object") return '"system_prompt" must be text';
  const values: Keys = { ...keys, variables: toVariables(keys.variables) ?? keys.variables };
  for (const [key, rule] of Object.entries(KEYS)) {
    const expected = values[key] !== undefined && values[key] !== null && findMismatch(rule, values[key]);
    if (expected) return `"${key}" must be ${expected}`;
  }
  return undefined;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
