import type { Diagnostic, Severity } from "@rolecast/schema";
import { formatDiff } from "./diff.js";
import { type Paint, printable, type Style } from "./text.js";

const STYLES: Record<Severity, Style> = { note: "cyan", warning: "yellow", error: "red" };
/** These come grouped by cause already. */
const GROUPED = ["widened", "skipped"];
const SHOWN_OF_A_KIND = 3;
const EXCERPT_WIDTH = 100;

/** Errors come last, nearest the prompt, and in full. A long run of one warning or note is cut short. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  paint: Paint,
  verbose: boolean,
): string[] {
  const blocks: string[] = [];
  for (const severity of Object.keys(STYLES)) {
    const counts = new Map<string, number>();
    for (const found of diagnostics.filter((one) => one.severity === severity)) {
      const mayBeCut = !verbose && severity !== "error" && !GROUPED.includes(found.code);
      const count = mayBeCut ? (counts.get(found.code) ?? 0) + 1 : 0;
      if (count > 0) counts.set(found.code, count);
      if (count <= SHOWN_OF_A_KIND) blocks.push(formatDiagnostic(found, paint, verbose));
    }
    for (const [code, count] of counts) {
      const more = `${count - SHOWN_OF_A_KIND} more of ${severity}[${code}]; --verbose shows them all.`;
      if (count > SHOWN_OF_A_KIND) blocks.push(paint("dim", more));
    }
  }
  return blocks;
}

function formatDiagnostic(found: Diagnostic, paint: Paint, verbose: boolean): string {
  const { code, severity, message, hint, file, line, column = 1, excerpt } = found;
  const lines = [`${paint(STYLES[severity], `${severity}[${code}]`)}: ${printable(message)}`];
  if (file) lines.push(`  ${paint("dim", "at")} ${printable(file)}${line ? `:${line}:${column}` : ""}`);
  if (excerpt?.trim() && severity !== "note") {
    const start = Math.max(0, Math.min(column - 1, excerpt.length) - EXCERPT_WIDTH + 30);
    const gutter = " ".repeat(String(line).length);
    const pointer = `${" ".repeat(Math.min(column - 1, excerpt.length) - start)}${paint(STYLES[severity], "^")}`;
    lines.push(`  ${paint("dim", `${line} |`)} ${printable(excerpt.slice(start, start + EXCERPT_WIDTH))}`);
    lines.push(`  ${paint("dim", `${gutter} |`)} ${pointer}`);
  }
  if (found.diff) lines.push(formatDiff(found.diff, paint, verbose).join("\n"));
  if (hint) lines.push(`  ${paint("dim", "hint:")} ${printable(hint)}`);
  return lines.join("\n");
}
