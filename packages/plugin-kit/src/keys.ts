import { isMap } from "@rolecast/schema";

type KeyType = "text" | "number" | "count" | "boolean" | "list" | "map" | "any";

/** What a host accepts for one key: a type, a list of words, or a test with the words that describe it. */
export type KeyRule = KeyType | readonly string[] | { expects: string; test(value: unknown): boolean };

export type KeyTable = Readonly<Record<string, KeyRule>>;

const TYPES: Record<KeyType, { expects: string; test(value: unknown): boolean }> = {
  text: { expects: "text", test: (value) => typeof value === "string" },
  number: { expects: "a number", test: Number.isFinite },
  count: {
    expects: "a whole number above 0",
    test: (value) => Number.isSafeInteger(value) && Number(value) > 0,
  },
  boolean: { expects: "true or false", test: (value) => typeof value === "boolean" },
  list: {
    expects: "a list of names",
    test: (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
  },
  map: { expects: "a map", test: isMap },
  any: { expects: "a value", test: (value) => value !== null },
};

/** What the rule expects, when `value` does not meet it. */
export function findMismatch(rule: KeyRule, value: unknown): string | undefined {
  if (typeof rule !== "string" && !("test" in rule)) {
    return rule.some((word) => word === value) ? undefined : `one of ${rule.join(", ")}`;
  }
  const { expects, test } = typeof rule === "string" ? TYPES[rule] : rule;
  return test(value) ? undefined : expects;
}
