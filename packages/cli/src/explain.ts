// What `explain` needs once its arguments are parsed, apart from engine.ts so that a build does not load it.
import { builtinsFolder } from "@rolecast/builtins";
import { type ExplainOptions, explain } from "@rolecast/compiler";
import { adapters } from "./adapters.js";
import type { ReportFlags } from "./options.js";
import { presentExplain } from "./present/explain.js";

export async function runExplain(
  options: Omit<ExplainOptions, "adapters">,
  flags: ReportFlags,
): Promise<void> {
  presentExplain(await explain({ ...options, adapters, builtins: builtinsFolder }), flags);
}
