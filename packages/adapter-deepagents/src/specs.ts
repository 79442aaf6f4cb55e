import {
  type EmittedAgent,
  type Explanation,
  type FinishContext,
  type HostAgent,
  type KeyTable,
  type Output,
  toJson,
} from "@rolecast/plugin-kit";
import { compareText, diagnostic, type FileContent, isMap } from "@rolecast/schema";
import { allowlistOf } from "./allowlist.js";
import { MODEL_KEY, modelOf } from "./host.js";
import type { HostTools } from "./tools.js";

/** One entry of `subagents.json`. All of a user's text is here, and none in the code that loads it. */
export interface Spec {
  notice: string;
  name: string;
  /** The name in the source, where the host needs another. */
  renamed_from?: string;
  description: string;
  model: string | undefined;
  /** Spelled out even when it is `all`, so that an entry without it is never taken to be unrestricted. */
  allowed_tools: string[] | "all";
  skills: readonly string[];
  system_prompt: string;
}

export const SPEC_KEYS: KeyTable = { tools: "list", model: MODEL_KEY };

const NO_PATTERNS: Explanation = {
  cause: "The allowlist works on tool names, so a pattern such as Bash(git diff:*) gives the whole tool.",
  remedy: "Remove the tool, if the agent can do without it.",
};
const KEYS_ADD_TOOLS: Explanation = {
  cause: "The tools under `targets` replace the agent's own list.",
  remedy: "List those tools in `tools` too, or remove the key.",
};

/** An agent has no file of its own: its spec goes to `specsFile`. */
export function emitSpec(agent: HostAgent, table: HostTools): Output & { data: Spec; notes: string[] } {
  const { names, grant, notes } = allowlistOf(agent, table);
  return {
    files: [],
    grant,
    ifWidened: agent.keys.tools ? KEYS_ADD_TOOLS : NO_PATTERNS,
    notes,
    data: {
      notice: agent.notice,
      name: agent.name,
      description: agent.description,
      model: modelOf(agent),
      allowed_tools: names ?? "all",
      skills: agent.skills,
      system_prompt: agent.prompt,
    },
  };
}

/** The specs of this build, with the old ones of agents that failed to build. */
export function specsFile(
  path: string,
  agents: readonly EmittedAgent[],
  context: FinishContext,
): FileContent {
  const built = agents.map(({ data }) => data as Spec);
  const specs = new Map([...keptSpecs(path, context), ...built].map((spec) => [spec.name, spec]));
  const subagents = [...specs.values()].sort((a, b) => compareText(a.name, b.name));
  return { path, content: toJson({ subagents }) };
}

function keptSpecs(path: string, { files, kept, report }: FinishContext): Spec[] {
  const text = files[path];
  if (text === undefined || kept.size === 0) return [];
  const entries = parseEntries(text);
  const specs = entries?.every(isSpec) ? entries : undefined;
  if (!specs) {
    const message = "This file is damaged, so the agents that failed to build cannot be kept in it.";
    const hint = "Fix those agents, and build again.";
    report(diagnostic("unreadable", { message, hint, at: { file: path }, severity: "warning" }));
  }
  return (specs ?? []).filter((spec) => kept.has(spec.renamed_from ?? spec.name));
}

export function parseEntries(text: string): unknown[] | undefined {
  try {
    const { subagents } = JSON.parse(text);
    return Array.isArray(subagents) ? subagents : undefined;
  } catch {
    return undefined;
  }
}

export function isSpec(value: unknown): value is Spec {
  return (
    isMap(value) &&
    [value.name, value.description, value.system_prompt].every((text) => typeof text === "string") &&
    Array.isArray(value.skills) &&
    (value.allowed_tools === "all" || Array.isArray(value.allowed_tools))
  );
}
