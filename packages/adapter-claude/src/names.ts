import { slugify } from "@rolecast/schema";

/** Claude Code does not load a name with ":". */
export function nameOnClaude(name: string): string {
  return name.includes(":") ? slugify(name) : name;
}
