import type { ReportFlags } from "../options.js";

/** The user left a question with Ctrl-C or Escape. */
export class Cancelled extends Error {}

export function mayAsk({ json }: ReportFlags): boolean {
  return !json && !!process.stdin.isTTY && !!process.stdout.isTTY && process.env.TERM !== "dumb";
}
