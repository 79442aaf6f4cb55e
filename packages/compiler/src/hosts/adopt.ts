import { posix } from "node:path";
import { type Adapter, findMismatch, type ReadAgent } from "@rolecast/plugin-kit";
import {
  AGENT_FIELDS,
  type AgentFields,
  canonicalRule,
  checkFields,
  type DiagnosticCode,
  diagnostic,
  didYouMean,
  MODEL_ALIASES,
  nearest,
  normaliseKey,
  type Origin,
  parseRule,
  type Report,
  type SkillDefinition,
  slugify,
  TOOL_NAMES,
} from "@rolecast/schema";
import { hostSpelling } from "../emit/host-keys.js";

/** A host's agent as a valid rolecast source. */
export interface AdoptedAgent {
  fields: AgentFields & { name: string; description: string };
  prompt: string;
  origin: Origin;
  adapter: Adapter;
  /** Its file, from the host's project root. */
  path: string;
  /** Whether its description is its own, and not the start of its prompt. */
  isDescribed: boolean;
  /** The host's own keys for its restriction, where they are valid there. */
  restriction: Record<string, unknown>;
  asItStands: ReadAgent["asItStands"];
}

export interface Adoption {
  adapter: Adapter;
  path: string;
  findSkill(id: string): SkillDefinition | undefined;
  report: Report;
}

const RESTRICTIONS = ["tools", "disallowed_tools"];
const SUMMARY_LENGTH = 200;

/**
 * What a project would refuse is a warning here: the value is kept for the host that it came from, and grants
 * nothing elsewhere. Only a restriction that cannot be read is an error, and gives nothing.
 */
export function adopt(agent: ReadAgent, adoption: Adoption): AdoptedAgent | undefined {
  const { adapter, path, report } = adoption;
  const { origin, prompt } = agent;
  const warn: Warn = (code, message, hint, ...at) =>
    report(diagnostic(code, { message, hint, at: origin.child(...at), severity: "warning" }));

  const { keys: original = {}, isExact = true } = agent.restriction ?? {};
  const keys = { ...agent.keys, ...(isExact ? {} : original) };
  const fields = keepValidFields(agent, keys, report);
  if (!fields) return undefined;
  declareUnknownTools(fields, adapter, warn);
  Object.assign(keys, takeDoubtfulModel(fields, warn), takeMissingSkills(fields, adoption, warn));

  const hostKeys = sortHostKeys(keys, adapter, warn);
  if (Object.keys(hostKeys).length > 0) fields.targets = { [adapter.variantOf ?? adapter.name]: hostKeys };
  const name = [fields.name, stemOf(path)].find((candidate) => candidate && slugify(candidate)) ?? "agent";
  if (!fields.description) {
    warn(
      "missing-key",
      `"${name}" has no description, so the start of its prompt is used.`,
      "Give it a description.",
    );
  }
  const description = fields.description ?? (summaryOf(prompt) || name);
  const { extra: _, ...restriction } = sortHostKeys(original, adapter, () => {});
  return {
    fields: { ...fields, name, description },
    prompt,
    origin,
    adapter,
    path,
    isDescribed: !!fields.description,
    restriction,
    asItStands: agent.asItStands,
  };
}

type Warn = (code: DiagnosticCode, message: string, hint: string, ...at: string[]) => void;

/** Moves each field that is wrong to `keys`. */
function keepValidFields(
  { fields, origin }: ReadAgent,
  keys: Record<string, unknown>,
  report: Report,
): AgentFields | undefined {
  const valid: AgentFields = {};
  for (const [written, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    const key = normaliseKey(written);
    const isRestriction = RESTRICTIONS.includes(key);
    if (isRestriction && key in valid) {
      report(
        diagnostic("duplicate-key", {
          message: `"${key}" is given twice.`,
          hint: "Keep one.",
          at: origin.child(written),
        }),
      );
      return undefined;
    }
    const given = { [written]: key === "tools" ? (value ?? []) : value };
    const checked = checkFields(AGENT_FIELDS, given, origin, isRestriction ? report : () => {});
    if (key in checked) Object.assign(valid, checked);
    else if (isRestriction && value !== null) return undefined;
    else if (value !== null && value !== "") keys[written] = value;
  }
  return valid;
}

function declareUnknownTools(fields: AgentFields, { title }: Adapter, warn: Warn): void {
  for (const key of ["tools", "disallowed_tools"] as const) {
    const unknown = (fields[key] ?? []).filter((rule) => rule !== "*" && !canonicalRule(rule));
    const names = [...new Set(unknown.map((rule) => parseRule(rule).tool))];
    const [first] = names;
    if (!first) continue;
    fields.extra_tools = [...(fields.extra_tools ?? []), ...names];
    const message = `Unknown ${names.length > 1 ? "tools" : "tool"} ${names.map((name) => `"${name}"`).join(", ")}.`;
    warn(
      "unknown-tool",
      message,
      `${didYouMean(first, TOOL_NAMES)}It is kept for ${title}, and grants nothing elsewhere.`,
      key,
      first,
    );
  }
}

function takeDoubtfulModel(fields: AgentFields, warn: Warn): object {
  const { model } = fields;
  const alias = model && nearest(model, MODEL_ALIASES);
  if (!alias || alias === model.toLowerCase()) return {};
  warn(
    "unknown-model",
    `Unknown model "${model}".`,
    `Did you mean "${alias}"? It is kept for its own host.`,
    "model",
  );
  delete fields.model;
  return { model };
}

function takeMissingSkills(fields: AgentFields, { findSkill }: Adoption, warn: Warn): object {
  const missing: string[] = [];
  const skills = fields.skills?.flatMap((entry) => {
    const { id, preloaded = false } = typeof entry === "string" ? { id: entry, preloaded: true } : entry;
    const skill = findSkill(id);
    if (skill) return { id: skill.name, preloaded };
    const hint = "It is still named for its own host, and left out elsewhere.";
    warn("unknown-skill", `The skill "${id}" is not beside this agent.`, hint, "skills", id);
    missing.push(id);
    return [];
  });
  if (skills?.length) fields.skills = skills;
  else delete fields.skills;
  return missing.length > 0 ? { skills: missing } : {};
}

function sortHostKeys(keys: Record<string, unknown>, adapter: Adapter, warn: Warn): Record<string, unknown> {
  const known: [string, unknown][] = [];
  const extra: [string, unknown][] = [];
  for (const [written, value] of Object.entries(keys)) {
    if (value === undefined || value === null) continue;
    const key = hostSpelling(adapter, written);
    const expected = key && findMismatch(adapter.keys?.[key] ?? "any", value);
    (key && !expected ? known : extra).push([key ?? written, value]);
    const kept = `It is kept under targets.${adapter.variantOf ?? adapter.name}.extra.`;
    if (expected)
      warn("invalid-value", `"${written}" must be ${expected} in ${adapter.title}.`, kept, written);
    else if (!key) {
      const suggestion = didYouMean(written, Object.keys(adapter.keys ?? {}));
      warn(
        "unknown-key",
        `${adapter.title} has no key "${written}", so it has no effect.`,
        suggestion + kept,
        written,
      );
    }
  }
  return Object.fromEntries(extra.length > 0 ? [...known, ["extra", Object.fromEntries(extra)]] : known);
}

export function stemOf(path: string): string {
  return posix.basename(path).replace(/(\.agent)?\.\w+$/i, "");
}

function summaryOf(prompt: string): string {
  const line = prompt.split("\n").find((candidate) => /\p{L}/u.test(candidate)) ?? "";
  const text = line.replace(/^[#>*\s-]+/, "").trim();
  return text.length > SUMMARY_LENGTH ? `${[...text].slice(0, SUMMARY_LENGTH).join("")}…` : text;
}
