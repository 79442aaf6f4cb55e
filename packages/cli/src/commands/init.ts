import type { Command } from "commander";
import { cwdOf, examples, jsonOption, listOption, type ReportFlags } from "../options.js";

type Flags = ReportFlags & { target?: string[]; import?: boolean };

export function addInit(program: Command): void {
  program
    .command("init")
    .description("set up a project in the current folder")
    .addOption(listOption("-t, --target <names>", "the hosts to build for (default: those in use here)"))
    .option("--import", "import the hosts' agents, without asking")
    .option("--no-import", "leave the hosts' agents alone, without asking")
    .addOption(jsonOption())
    .addHelpText("after", examples("init", "init --import", "init --target claude,codex --no-import"))
    .action(async (flags: Flags, command: Command) => {
      const cwd = cwdOf(command);
      const { runInit } = await import("../scaffold/run.js");
      await runInit({ ...flags, cwd, targets: flags.target }, program.version() ?? "");
    });
}
