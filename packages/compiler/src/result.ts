import type { Adapter } from "@rolecast/plugin-kit";
import type { Capability, Diagnostic, Report } from "@rolecast/schema";

export type Status = "open" | "enforced" | "guarded" | "widened" | "skipped";

/** One agent on one target: a row of the enforcement report. */
export interface AgentReport {
  name: string;
  target: string;
  status: Status;
  gains: Capability[];
  lost: string[];
  notes: string[];
  evidence: Adapter["evidence"];
  /** Why it is `widened` or `skipped`. */
  cause?: string;
  remedy?: string;
}

export interface FileChange {
  path: string;
  target: string;
  action: "create" | "update" | "delete" | "keep";
  /** In a check or dry run of a build: the change as a unified diff, or a line that says why there is none. */
  diff?: string;
}

export interface BuildResult {
  /** What was done, or what would be in a dry run or check. Empty when an error stopped the build. */
  files: FileChange[];
  agents: AgentReport[];
  diagnostics: Diagnostic[];
}

/** For a step whose mistakes are reported elsewhere. */
export const ignore: Report = () => {};

/** Gathers diagnostics, each once: a mistake in shared text is met again for every agent and target. */
export function createCollector(): { diagnostics: Diagnostic[]; report: Report } {
  const diagnostics: Diagnostic[] = [];
  const seen = new Set<string>();
  const report: Report = (found) => {
    const key = [found.code, found.file, found.line, found.column, found.message].join("\0");
    if (!seen.has(key)) diagnostics.push(found);
    seen.add(key);
  };
  return { diagnostics, report };
}
