import {
  type Emission,
  type EmitContext,
  type Explanation,
  findMismatch,
  type HostAgent,
  toYaml,
} from "@rolecast/plugin-kit";
import { diagnostic, isRestricted } from "@rolecast/schema";
import { KEYS } from "./keys.js";
import { LARGEST_FILE } from "./layout.js";
import { AGENTS } from "./paths.js";
import { protect, type Variables } from "./template.js";
import { allowedTools, UNENFORCED } from "./tools.js";

const TOO_LARGE: Explanation = {
  cause: "clawft does not load an agent file of over 10,240 bytes.",
  remedy: "Move part of the prompt into a skill that is loaded on demand.",
};

export function emit(agent: HostAgent, { report }: EmitContext): Emission {
  const { name, description, model, settings, origin } = agent;
  const keys: Record<string, unknown> = {
    name,
    description,
    model,
    ...settings,
    ...agent.keys,
    allowed_tools: allowedTools(agent),
    system_prompt: protect(agent.prompt, (agent.keys.variables ?? {}) as Variables),
  };
  // These two may come from the config or the agent's own settings, which were not held to clawft's rules.
  for (const key of ["model", "max_turns"]) {
    const expected = keys[key] !== undefined && findMismatch(KEYS[key] ?? "any", keys[key]);
    if (!expected) continue;
    const message = `clawft does not accept "${keys[key]}" for "${key}".`;
    report(diagnostic("invalid-value", { message, hint: `It must be ${expected}.`, at: origin.child(key) }));
  }

  const yaml = toYaml(keys);
  // The notice gives way before the agent does.
  const content = [`# ${agent.notice}\n${yaml}`, yaml].find(
    (text) => Buffer.byteLength(text) <= LARGEST_FILE,
  );
  if (!content) return { skip: TOO_LARGE };
  if (keys.system_prompt !== agent.prompt) {
    const message = `clawft would drop each \${…} from the prompt of "${name}", so it is written as $\${}{…}.`;
    const hint = "clawft renders that back to the original text.";
    report(diagnostic("changed-text", { message, hint, at: origin, severity: "note" }));
  }
  return {
    files: [{ path: `${AGENTS}/${agent.slug}.yaml`, content }],
    ...UNENFORCED,
    notes: notesOn(agent, keys),
  };
}

function notesOn({ tools }: HostAgent, keys: Record<string, unknown>): string[] {
  const notes: string[] = [];
  if (isRestricted(tools) && !keys.allowed_tools) {
    notes.push("Its file lists no tools, since an empty allowed_tools means all of them.");
  }
  if (keys.model !== undefined || keys.max_turns !== undefined) {
    notes.push("clawft shows model and max_turns, but does not apply them.");
  }
  return notes;
}
