import type { Diagnostic } from "@rolecast/schema";

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

export function exitCodeOf(diagnostics: readonly Diagnostic[]): number {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  // With no file to point at, the name came from the command line.
  if (errors.some(({ code, file }) => code === "unknown-target" && !file)) return EXIT.usage;
  return errors.length > 0 ? EXIT.failure : EXIT.success;
}
