import type { PromptOptions } from "@rolecast/compiler";
import type { Command } from "commander";
import { jsonOption, type ReportFlags } from "../options.js";

export type ContextFlags = Pick<PromptOptions, "instructions" | "memory" | "history">;
export type RunFlags = ReportFlags & ContextFlags & { model?: string; yes?: boolean };

export function addContextFlags(command: Command): Command {
  return command
    .option("--instructions <file>", "extra instructions, after the skills")
    .option("--memory <file>", "notes that the agent should have in mind")
    .option("--history <file>", "earlier messages, as JSON or JSON Lines")
    .addOption(jsonOption());
}

export function addRunFlags(command: Command): Command {
  command
    .option("-m, --model <provider:id>", "anthropic:<id>, openai:<id>, or an alias (default: the config's)")
    .option("-y, --yes", "approve the writes and commands that would be asked about");
  return addContextFlags(command);
}
