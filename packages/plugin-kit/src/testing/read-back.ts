import {
  type Diagnostic,
  type FileContent,
  normaliseKey,
  splitRules,
  type ToolPolicy,
} from "@rolecast/schema";
import type { ReadContext, Reader } from "../reader.js";
import { textOf } from "./trial.js";

export interface ReadBack {
  description: unknown;
  prompt: string;
  tools: ToolPolicy;
}

/** The one agent that a reader finds in an adapter's files, or why there is no such agent. */
export function readBack(reader: Reader, files: readonly FileContent[]): ReadBack | { fault: string } {
  const byPath = new Map(
    files.map((file) => [file.path, { path: file.path, file: file.path, text: textOf(file) }]),
  );
  const diagnostics: Diagnostic[] = [];
  const context: ReadContext = {
    readFile: (path) => byPath.get(path),
    report: (found) => void diagnostics.push(found),
  };
  const agents = [...byPath.values()]
    .filter(({ path }) => definesAgent(reader, path))
    .flatMap((file) => reader.read(file, context) ?? []);
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) return { fault: `its reader reports: ${error.message}` };
  const [agent] = agents;
  if (!agent || agents.length > 1)
    return { fault: `its reader finds ${agents.length} agents in place of one.` };

  const fields = new Map(Object.entries(agent.fields).map(([key, value]) => [normaliseKey(key), value]));
  const allow = rulesIn(fields.get("tools") ?? "*");
  // Patterns are compared as text, which cannot tell that `**` denies the whole tool.
  const deny = rulesIn(fields.get("disallowed_tools") ?? []).map((rule) => rule.replace("(**)", ""));
  return {
    description: fields.get("description"),
    prompt: agent.prompt.trim(),
    tools: { allow: allow.includes("*") ? "all" : allow, deny },
  };
}

function definesAgent({ folders, files }: Reader, path: string): boolean {
  return folders.some(
    (folder) =>
      folder === path || (path.startsWith(`${folder}/`) && files.test(path.slice(folder.length + 1))),
  );
}

function rulesIn(list: unknown): string[] {
  return [list].flat().map(String).flatMap(splitRules);
}
