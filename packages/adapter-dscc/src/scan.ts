const KEYS = ["name", "description", "model", "model_reasoning_effort"] as const;

export type ScannedKeys = Partial<Record<(typeof KEYS)[number], string>>;

/** Reads a file as DSCC does: by line, blind to tables and long strings, and with no unescaping. */
export function scan(text: string): ScannedKeys {
  const found: ScannedKeys = {};
  for (const key of KEYS) {
    const form = new RegExp(`^\\p{White_Space}*${key} =\\p{White_Space}*"(.+)"\\p{White_Space}*$`, "su");
    const value = text
      .split("\n")
      .find((line) => form.test(line))
      ?.match(form)?.[1];
    if (value) found[key] = value;
  }
  return found;
}

export function isDsccKey(key: string): boolean {
  return KEYS.some((known) => known === key);
}

/** The name of an agent whose file gives none. */
export function stemOf(path: string): string {
  return path.replace(/^.*\/|\.toml$/g, "");
}
