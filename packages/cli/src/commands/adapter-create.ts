import type { Command } from "commander";
import { cwdOf, examples, jsonOption, type ReportFlags } from "../options.js";

export function addAdapterCreate(program: Command): void {
  program
    .command("adapter:create")
    .description("start a package that adds a host")
    .argument("<name>", "the target's name, as in --target")
    .addOption(jsonOption())
    .addHelpText("after", examples("adapter:create acme"))
    .action(async (name: string, flags: ReportFlags, command: Command) => {
      const cwd = cwdOf(command);
      const { runCreateAdapter } = await import("../scaffold/run.js");
      runCreateAdapter({ ...flags, cwd, name });
    });
}
