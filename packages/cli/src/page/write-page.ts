import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { BuildResult } from "@rolecast/compiler";
import { type Diagnostic, diagnostic } from "@rolecast/schema";
import { auditPage } from "./audit-page.js";

export function writePage(result: BuildResult, absolute: string, file: string): Diagnostic[] {
  const page = auditPage(result);
  try {
    mkdirSync(dirname(absolute), { recursive: true });
    writeFileSync(absolute, page);
    return [];
  } catch (error) {
    const message = `${file} cannot be written (${(error as NodeJS.ErrnoException).code}).`;
    return [diagnostic("write-failed", { message, hint: "Name a file in a writable folder.", at: { file } })];
  }
}
