// What `prompt` needs once its arguments are parsed.
import { type PromptOptions, prompt } from "@rolecast/compiler";
import type { Command } from "commander";
import { setUp } from "./extensions/setup.js";
import type { ReportFlags } from "./options.js";
import { present } from "./present/present.js";
import { printable } from "./present/text.js";

export async function runPrompt(options: PromptOptions, flags: ReportFlags, command: Command): Promise<void> {
  const result = await prompt({ ...options, ...(await setUp(command, "all")) });
  // A terminal acts on control characters. A file or a pipe gets the text as it is.
  const show = (text: string): string =>
    process.stdout.isTTY ? text.split("\n").map(printable).join("\n") : text;
  present(result, flags, (paint) =>
    result.messages.map(
      ({ role, content }, index) => `${index > 0 ? "\n" : ""}${paint("bold", `[${role}]`)}\n${show(content)}`,
    ),
  );
}
