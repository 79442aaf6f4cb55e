import type { Adapter } from "../adapter.js";
import { checkGrants } from "./check-grants.js";
import { checkDeterminism, checkPaths } from "./check-output.js";
import { checkText } from "./check-text.js";
import { PLAIN } from "./samples.js";
import { runTrial } from "./trial.js";

export interface ConformanceOptions {
  /** Set it when the host cannot hold a description as written, so that the adapter rewords each one. */
  rewordsDescription?: boolean;
}

const MOST_SHOWN = 5;

/** Runs an adapter on sample agents, and throws one error that lists each way in which it breaks the contract. */
export function assertConformance(adapter: Adapter, options: ConformanceOptions = {}): void {
  // One that turns every agent down would pass all the rest.
  const checks: Record<string, Iterable<string>> = runTrial(adapter, PLAIN).output
    ? {
        "Deterministic output": checkDeterminism(adapter),
        "Safe paths": checkPaths(adapter),
        "Awkward text": checkText(adapter, !options.rewordsDescription),
        "No grant beyond what it reports": checkGrants(adapter),
      }
    : { "A plain agent": ["It is skipped or refused."] };

  const lines = Object.entries(checks).flatMap(([title, check]) => {
    const faults = [...new Set(check)];
    if (faults.length > MOST_SHOWN)
      faults.splice(MOST_SHOWN, faults.length, `And ${faults.length - MOST_SHOWN} more.`);
    return faults.length > 0 ? ["", title, ...faults.map((fault) => `  - ${fault}`)] : [];
  });
  if (lines.length > 0)
    throw new Error([`The adapter "${adapter.name}" does not conform.`, ...lines].join("\n"));
}
