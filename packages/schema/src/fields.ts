import type * as z from "zod/mini";
import { diagnostic, didYouMean, type Report } from "./diagnostics.js";
import type { Origin } from "./origin.js";
import { normaliseKey } from "./values.js";

/** One key of a source file. Its words serve error messages, editors and the reference alike. */
export interface Field<T extends z.ZodMiniType = z.ZodMiniType> {
  schema: T;
  description: string;
  example: string;
}

export type FieldTable = Readonly<Record<string, Field>>;
export type FieldValues<T extends FieldTable> = { [K in keyof T]?: z.output<T[K]["schema"]> };

export function field<T extends z.ZodMiniType>(schema: T, description: string, example: string): Field<T> {
  return { schema, description, example };
}

/** Checks each key by itself, so that one mistake hides no other. Returns the keys that are right. */
export function checkFields<T extends FieldTable>(
  table: T,
  data: Record<string, unknown>,
  origin: Origin,
  report: Report,
): FieldValues<T> {
  const values: Record<string, unknown> = {};
  const seen = new Map<string, string>();
  for (const [written, value] of Object.entries(data)) {
    const key = Object.hasOwn(table, written) ? written : normaliseKey(written);
    const known = Object.hasOwn(table, key) ? table[key] : undefined;
    const at = origin.child(written);
    if (!known) {
      const keys = Object.keys(table);
      const hint = didYouMean(key, keys).trim() || `Remove it, or use one of: ${keys.join(", ")}.`;
      report(diagnostic("unknown-key", { message: `Unknown key "${written}".`, hint, at }));
    } else if (seen.has(key)) {
      const message = `"${written}" and "${seen.get(key)}" are the same key.`;
      report(diagnostic("duplicate-key", { message, hint: "Keep one of them.", at }));
    } else if (value !== null && value !== undefined) {
      seen.set(key, written);
      const result = known.schema.safeParse(value);
      if (result.success) values[key] = result.data;
      else for (const issue of result.error.issues) reportIssue(issue, { written, value, known, at }, report);
    }
  }
  return values as FieldValues<T>;
}

interface BadValue {
  written: string;
  value: unknown;
  known: Field;
  at: Origin;
}

function reportIssue(found: z.core.$ZodIssue, { written, value, known, at }: BadValue, report: Report): void {
  const issue = mostSpecific(found);
  const path = issue.path.map((key) => (typeof key === "number" ? key : String(key)));
  const name = [written, ...path].join(".");
  const example = `For example, ${written}: ${known.example}`;
  if (issue.code === "unrecognized_keys") {
    for (const key of issue.keys) {
      const message = `Unknown key "${key}" in "${name}".`;
      report(diagnostic("unknown-key", { message, hint: example, at: at.child(...path, key) }));
    }
    return;
  }
  const given = path.reduce<unknown>((inner, key) => (inner as Record<string, unknown>)?.[key], value);
  const options = issue.code === "invalid_value" ? issue.values.map(String) : undefined;
  report(
    diagnostic("invalid-value", {
      message: given === undefined ? `"${name}" is missing or wrong.` : `"${name}" cannot be ${show(given)}.`,
      hint: options
        ? `${didYouMean(String(given), options)}Use one of: ${options.join(", ")}.`
        : `${known.description} ${example}`,
      at: at.child(...path),
    }),
  );
}

/** Of the forms that a union allows, the one that the value came closest to. */
function mostSpecific(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const depth = ({ path, code }: z.core.$ZodIssue): number =>
    path.length * 2 + (code === "unrecognized_keys" ? 3 : 0);
  const [best] = issue.errors.flatMap((form) => form.map(mostSpecific)).sort((a, b) => depth(b) - depth(a));
  return best && depth(best) > 0 ? { ...best, path: [...issue.path, ...best.path] } : issue;
}

function show(value: unknown): string {
  if (value === null || value === "") return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return JSON.stringify(typeof value === "string" ? value.slice(0, 80) : value);
}
