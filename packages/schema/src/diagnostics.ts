import { distance } from "fastest-levenshtein";
import { DIAGNOSTIC_CODES, type DiagnosticCode, type Severity } from "./codes.js";
import type { Location, Origin } from "./origin.js";

export interface Diagnostic extends Partial<Location> {
  /** A `DiagnosticCode`, or `<plugin>/<code>`. */
  code: string;
  severity: Severity;
  message: string;
  /** The remedy. */
  hint: string;
  /** For `edited-file`: a unified diff from what the sources give to what is on disk. */
  diff?: string;
}

/** Receives a user's mistakes, so that one run can report them all. */
export type Report = (diagnostic: Diagnostic) => void;

export interface DiagnosticDetails {
  message: string;
  hint: string;
  at?: Origin | Location | undefined;
  severity?: Severity | undefined;
}

export function diagnostic(code: DiagnosticCode, details: DiagnosticDetails): Diagnostic {
  const { message, hint, at, severity = DIAGNOSTIC_CODES[code][0] } = details;
  return { code, severity, message, hint, ...(at && "locate" in at ? at.locate() : at) };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** Runs `step`, passing its diagnostics on, and says whether any was an error. */
export function watchErrors<T>(report: Report, step: (report: Report) => T): { value: T; failed: boolean } {
  let failed = false;
  const value = step((found) => {
    failed ||= found.severity === "error";
    report(found);
  });
  return { value, failed };
}

/** The candidate that `word` is most likely a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = Math.min(3, Math.ceil(word.length / 4));
  for (const candidate of candidates) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits <= limit || (!best && isShuffled(word, candidate))) [best, limit] = [candidate, edits - 1];
  }
  return best;
}

// Two swapped letters are one slip of the hand, but two edits.
function isShuffled(a: string, b: string): boolean {
  const letters = (word: string): string => [...word.toLowerCase()].sort().join("");
  return a.length === b.length && letters(a) === letters(b);
}

/** "Did you mean …? " for the start of a hint, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearest(word, candidates);
  return match === undefined ? "" : `Did you mean "${match}"? `;
}

/** Names for a message: the first few, and how many more there are. */
export function listSome(names: readonly string[], most = 5): string {
  const rest = names.length - most;
  return rest > 1 ? `${names.slice(0, most).join(", ")} and ${rest} more` : names.join(", ");
}
