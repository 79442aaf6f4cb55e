import type { PromptOptions } from "@rolecast/compiler";
import type { Command } from "commander";
import { cwdOf, examples, jsonOption, type ReportFlags } from "../options.js";

type Flags = ReportFlags & Pick<PromptOptions, "instructions" | "memory" | "history">;

export function addPrompt(program: Command): void {
  program
    .command("prompt")
    .description("print the messages that an agent would be sent")
    .argument("<agent>", "a project, user or built-in agent")
    .argument("[args...]", "for $ARGUMENTS and ${1} in its prompt")
    .option("--instructions <file>", "extra instructions, after the skills")
    .option("--memory <file>", "notes that the agent should have in mind")
    .option("--history <file>", "earlier messages, as JSON or JSON Lines")
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples("prompt web-reviewer src/app.tsx", "prompt triage --memory notes.md --json"),
    )
    .action(async (agent: string, args: string[], flags: Flags, command: Command) => {
      const { instructions, memory, history } = flags;
      const options = { cwd: cwdOf(command), agent, args: args.join(" "), instructions, memory, history };
      const { runPrompt } = await import("../prompt.js");
      await runPrompt(options, flags, command);
    });
}
