import type { Command } from "commander";
import { cwdOf, examples, jsonOption, type ReportFlags } from "../options.js";

export function addList(program: Command): void {
  let showsExtensions = false;
  program
    .command("list")
    .on("option:extensions", (value: string | null) => (showsExtensions ||= value === null))
    .description("show the built-in, user and project agents")
    .option("-t, --target <host>", "show what that host will find on this machine, in its own order")
    .addOption(jsonOption())
    .addHelpText("after", examples("list", "list --target dscc --json", "list --extensions"))
    .action(async ({ target, ...flags }: ReportFlags & { target?: string }, command: Command) => {
      const cwd = cwdOf(command);
      const { list, listHost, setUp, presentList } = await import("../engine.js");
      const setup = await setUp(command, "all");
      if (showsExtensions) {
        const { presentExtensions } = await import("../present/extensions.js");
        return presentExtensions(setup.extensions, flags);
      }
      presentList(target ? listHost({ ...setup, cwd, target }) : list({ ...setup, cwd }), flags, !!target);
    });
}
