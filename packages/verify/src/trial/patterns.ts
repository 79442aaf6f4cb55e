import { posix } from "node:path";
import type { Access } from "@rolecast/schema";

/** Generous on purpose: a call counts as outside a pattern only if it is so on any reading. */
export function mayMatch(pattern: string, subject: string): boolean {
  const source = pattern
    .replace(/^\.?\//, "")
    .replace(/[.+^$()|\\]/g, "\\$&")
    .replace(/[?[\]{}].*/, "*")
    .replace(/ ?\*+\/?/g, ".*");
  return new RegExp(`^${source}$`, "s").test(subject);
}

export function matchesCommand(pattern: string, command: string): boolean {
  if (pattern.endsWith(" *")) return `${command} `.startsWith(pattern.slice(0, -1));
  return pattern.endsWith("*") ? command.startsWith(pattern.slice(0, -1)) : command === pattern;
}

export function isOutside(access: Access | undefined, subject: string): boolean {
  return !access || (!!access.only && !access.only.some((pattern) => mayMatch(pattern, subject)));
}

/** A path that a pattern matches, if there is a plain one in the project and away from the hosts' own files. */
export function samplePath(pattern: string): string | undefined {
  const path = pattern.replace(/^\.\//, "").replaceAll("**/", "").replace(/\*+/g, "rolecast");
  const isPlain = /^(\w|\.env)[\w./-]*$/.test(path) && posix.normalize(path) === path && !path.endsWith("/");
  return isPlain && !/^(plugin(\/|$)|opencode\.json)/.test(path) ? path : undefined;
}
