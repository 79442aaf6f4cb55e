import type { Command } from "commander";
import { cwdOf, examples, jsonOption, type ReportFlags } from "../options.js";

export function addList(program: Command): void {
  program
    .command("list")
    .description("show the built-in, user and project agents")
    .addOption(jsonOption())
    .addHelpText("after", examples("list", "list --json"))
    .action(async (flags: ReportFlags, command: Command) => {
      const cwd = cwdOf(command);
      const { list, setup, presentList } = await import("../engine.js");
      presentList(list({ ...setup, cwd }), flags);
    });
}
