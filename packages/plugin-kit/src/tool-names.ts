import { diagnostic, type Origin, type Report, splitRules } from "@rolecast/schema";

/** The names in a list, or in one string of them. Gives nothing, with an error, for any other value. */
export function readToolNames(
  { key, value, at }: { key: string; value: unknown; at: Origin },
  example: string,
  report: Report,
): string[] | undefined {
  const items = [value ?? []].flat();
  if (items.every((item) => typeof item === "string")) return items.flatMap(splitRules);
  const message = `"${key}" must be a list of tool names.`;
  report(diagnostic("invalid-value", { message, hint: `For example, ${example}`, at }));
  return undefined;
}
