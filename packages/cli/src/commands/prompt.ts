import type { Command } from "commander";
import { cwdOf, examples, type ReportFlags } from "../options.js";
import { addContextFlags, type ContextFlags } from "../run/flags.js";

type Flags = ReportFlags & ContextFlags;

export function addPrompt(program: Command): void {
  addContextFlags(program.command("prompt"))
    .description("print the messages that an agent would be sent")
    .argument("<agent>", "a project, user or built-in agent")
    .argument("[args...]", "for $ARGUMENTS and ${1} in its prompt")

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
