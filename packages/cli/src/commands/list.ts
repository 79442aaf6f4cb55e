import type { Command } from "commander";
import { cwdOf, examples, jsonOption, type ReportFlags } from "../options.js";

export function addList(program: Command): void {
  program
    .command("list")
    .description("show the built-in, user and project agents")
    .option("-t, --target <host>", "show what that host will find on this machine, in its own order")
    .addOption(jsonOption())
    .addHelpText("after", examples("list", "list --target dscc --json"))
    .action(async ({ target, ...flags }: ReportFlags & { target?: string }, command: Command) => {
      const cwd = cwdOf(command);
      const { list, listHost, setup, presentList } = await import("../engine.js");
      presentList(target ? listHost({ ...setup, cwd, target }) : list({ ...setup, cwd }), flags, !!target);
    });
}
