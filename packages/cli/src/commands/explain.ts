import type { Command } from "commander";
import { cwdOf, examples, jsonOption, listOption, type ReportFlags } from "../options.js";

export function addExplain(program: Command): void {
  program
    .command("explain")
    .description("show where an agent's values came from, and what each target does with it")
    .argument("<agent>", "a project, user or built-in agent")
    .addOption(listOption("-t, --target <names>", "the targets to show (default: the project's)"))
    .addOption(jsonOption())
    .addHelpText("after", examples("explain web-reviewer", "explain triage --target codex,cursor --json"))
    .action(async (agent: string, flags: ReportFlags & { target?: string[] }, command: Command) => {
      const cwd = cwdOf(command);
      const { runExplain } = await import("../explain.js");
      await runExplain({ cwd, agent, targets: flags.target }, flags, command);
    });
}
