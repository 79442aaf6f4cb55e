// What `explain` needs once its arguments are parsed, apart from engine.ts so that a build does not load it.
import { type ExplainOptions, explain } from "@rolecast/compiler";
import type { Command } from "commander";
import { setUp } from "./extensions/setup.js";
import type { ReportFlags } from "./options.js";
import { presentExplain } from "./present/explain.js";

export async function runExplain(
  options: Omit<ExplainOptions, "adapters">,
  flags: ReportFlags,
  command: Command,
): Promise<void> {
  presentExplain(await explain({ ...options, ...(await setUp(command, "all")) }), flags);
}
