import type { Diagnostic } from "@rolecast/schema";
import { exitCodeOf } from "../exit.js";
import type { ReportFlags } from "../options.js";
import { formatAnnotations } from "./annotations.js";
import { formatDiagnostics } from "./diagnostics.js";
import { type Paint, painterFor } from "./text.js";

/** Prints a result as JSON or as text, and sets the exit code from its diagnostics. */
export function present(
  result: { diagnostics: readonly Diagnostic[] },
  { cwd = ".", json, verbose = false }: ReportFlags,
  format: (paint: Paint) => string[],
): void {
  process.exitCode = exitCodeOf(result.diagnostics);
  // The runner reads both streams, and standard output may be one JSON document.
  if (process.env.GITHUB_ACTIONS === "true" && result.diagnostics.length > 0)
    process.stderr.write(`${formatAnnotations(result.diagnostics, cwd).join("\n")}\n`);
  if (json) {
    process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
    return;
  }
  const blocks = formatDiagnostics(result.diagnostics, painterFor(process.stderr), verbose);
  if (blocks.length > 0) process.stderr.write(`${blocks.join("\n\n")}\n\n`);
  const lines = format(painterFor(process.stdout));
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}
