import { AGENT_FIELDS, isMap, nearest, normaliseKey, splitRules } from "@rolecast/schema";
import { parseStrictYaml, type YamlFault } from "./strict-yaml.js";

/** One top-level key of a block that is not valid YAML, with the lines that belong to it. */
interface Entry {
  key: string;
  lines: string[];
  offset: number;
}

export interface Recovery {
  data: Record<string, unknown>;
  faults: YamlFault[];
  /** Tool lists that were given twice, of which the stricter reading was taken. */
  repeated: Entry[];
  /** The first key that YAML alone could not read. */
  mended?: string;
}

const KEY_LINE = /^["']?([A-Za-z_][\w-]*)["']?[ \t]*:/;
const TOOL_KEYS = ["tools", "allowed_tools", "disallowed_tools"];
const HOST_RESTRICTION_KEYS = ["permission", "readonly"];
const PROSE_KEYS = new Set(["description", "system_prompt", "initial_prompt"]);
const SPEAKER = /^(user|assistant|context|commentary|example|https?)$/;

/**
 * Reads frontmatter key by key, taking a value that YAML refuses as plain text.
 * A line that could be a restriction is never taken for text.
 */
export function recoverYaml(yaml: string): Recovery {
  const recovery: Recovery = { data: {}, faults: [], repeated: [] };
  const { data, faults } = recovery;
  for (const entry of splitEntries(yaml)) {
    const { key, offset } = entry;
    const strict = parseStrictYaml(entry.lines.join("\n"));
    if (!key && !strict.faults && strict.value === null) continue;
    const parsed = !strict.faults && isMap(strict.value) ? Object.values(strict.value) : [];
    const value = parsed.length === 1 && !isRunOnProse(entry) ? parsed[0] : readAsText(entry);
    if (value === undefined) {
      faults.push(faultOf(entry, strict.faults?.[0]));
    } else if (!Object.hasOwn(data, key) || JSON.stringify(data[key]) === JSON.stringify(value)) {
      Object.defineProperty(data, key, { value, enumerable: true, writable: true, configurable: true });
      if (value !== parsed[0]) recovery.mended ??= key;
    } else if (TOOL_KEYS.includes(normaliseKey(key)) && [data[key], value].every(isToolList)) {
      data[key] = stricterOf(key, toRules(data[key]), toRules(value));
      recovery.repeated.push(entry);
    } else {
      faults.push({ code: "duplicate-key", message: `"${key}" is given twice.`, hint: "Keep one.", offset });
    }
  }
  return recovery;
}

function splitEntries(yaml: string): Entry[] {
  let current: Entry = { key: "", lines: [], offset: 0 };
  const entries = [current];
  let offset = 0;
  let openExamples = 0;
  for (const line of yaml.split("\n")) {
    const key = KEY_LINE.exec(line)?.[1];
    if (key && (!PROSE_KEYS.has(normaliseKey(current.key)) || endsProse(key, openExamples > 0))) {
      current = { key, lines: [], offset };
      entries.push(current);
      openExamples = 0;
    }
    current.lines.push(line);
    openExamples += line.split("<example>").length - line.split("</example>").length;
    offset += line.length + 1;
  }
  return entries;
}

function endsProse(written: string, insideExample: boolean): boolean {
  const key = normaliseKey(written);
  if (isRestrictionKey(key)) return true;
  if (insideExample) return written === key && Object.hasOwn(AGENT_FIELDS, key);
  return Object.hasOwn(AGENT_FIELDS, key) || (/^[a-z]/.test(written) && !SPEAKER.test(key));
}

function isRestrictionKey(key: string): boolean {
  return nearest(normaliseKey(key), [...TOOL_KEYS, ...HOST_RESTRICTION_KEYS]) !== undefined;
}

// YAML would take an unindented "# Heading" in a description for a comment.
function isRunOnProse({ key, lines }: Entry): boolean {
  return PROSE_KEYS.has(normaliseKey(key)) && lines.slice(1).some((line) => /^[^\s#-]/.test(line));
}

function readAsText({ key, lines: [head = "", ...rest] }: Entry): string | undefined {
  if (!key) return undefined;
  const first = head.slice(head.indexOf(":") + 1).trim();
  const text = [first.replace(/^[|>][+-]?$/, ""), ...rest].join("\n").trim();
  if (isUnclosed(text)) return undefined;
  if (PROSE_KEYS.has(normaliseKey(key))) {
    const hidesRestriction = rest.some((line) => isRestrictionKey(KEY_LINE.exec(line.trim())?.[1] ?? "none"));
    return hidesRestriction ? undefined : text;
  }
  const isOneLine = rest.every((line) => /^\s*(#|$)/.test(line));
  const isStructure = isRestrictionKey(key) && /^["'[{&!]|^\*./.test(first);
  return isOneLine && !isStructure ? first : undefined;
}

function isUnclosed(text: string): boolean {
  const closer = { '"': '"', "'": "'", "[": "]", "{": "}" }[text.charAt(0)];
  return closer !== undefined && !text.includes(closer, 1);
}

function faultOf({ key, lines, offset }: Entry, fault: YamlFault | undefined): YamlFault {
  if (fault)
    return { ...fault, offset: offset + (fault.message.includes("Missing clos") ? 0 : fault.offset) };
  const message = key ? `The value of "${key}" cannot be read.` : "This line is not `key: value`.";
  const blank = Math.max(0, lines.join("\n").search(/\S/));
  return {
    code: "invalid-syntax",
    message,
    hint: "Put each key at the start of a line.",
    offset: offset + blank,
  };
}

function isToolList(value: unknown): boolean {
  return [value ?? ""].flat().every((item) => typeof item === "string");
}

function toRules(value: unknown): string[] {
  return [(value ?? "") as string | string[]].flat().flatMap(splitRules);
}

function stricterOf(key: string, first: string[], second: string[]): string[] {
  if (normaliseKey(key) === "disallowed_tools") return [...new Set([...first, ...second])];
  return first.includes("*") ? second : first.filter((rule) => second.includes(rule) || second.includes("*"));
}
