import type { HostAgent } from "@rolecast/plugin-kit";

/** A file with one of these names is ignored, and the built-in answers in its place, with its own tools. */
const BUILT_IN_AGENTS = ["browser_agent", "cli_help", "codebase_investigator", "generalist"];

export function isUsableName(name: unknown): name is string {
  return typeof name === "string" && /^[a-z0-9_-]+$/.test(name) && !BUILT_IN_AGENTS.includes(name);
}

export function nameOnGemini({ name, slug }: HostAgent): string {
  if (isUsableName(name)) return name;
  // No other agent can be called this: it would have the same slug.
  if (BUILT_IN_AGENTS.includes(slug)) return `_${slug}`;
  return slug.replace(/[^a-z0-9_-]/gu, (letter) => `u${letter.codePointAt(0)?.toString(16)}`);
}
