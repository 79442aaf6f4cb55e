import type { Diagnostic } from "@rolecast/schema";
import type { FileChange } from "../result.js";

export interface ScaffoldResult {
  /** Empty when an error stopped the command. */
  files: Omit<FileChange, "target">[];
  diagnostics: Diagnostic[];
}
