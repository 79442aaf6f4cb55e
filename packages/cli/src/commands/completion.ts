import { Argument, type Command } from "commander";
import { examples } from "../options.js";

const SHELLS = ["bash", "zsh", "fish"] as const;

export function addCompletion(program: Command): void {
  program
    .command("completion")
    .description("print a script that completes commands and flags in a shell")
    .addArgument(new Argument("<shell>", "the shell").choices(SHELLS))
    .addHelpText(
      "after",
      examples(
        "completion bash > ~/.local/share/bash-completion/completions/rolecast",
        "completion fish > ~/.config/fish/completions/rolecast.fish",
      ),
    )
    .action(async (shell: (typeof SHELLS)[number]) => {
      const { completionScript } = await import("../completion/script.js");
      process.stdout.write(completionScript(shell, program));
    });
}
