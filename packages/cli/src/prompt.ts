// What `prompt` needs once its arguments are parsed.
import { type PromptOptions, prompt } from "@rolecast/compiler";
import type { Command } from "commander";
import { setUp } from "./extensions/setup.js";
import type { ReportFlags } from "./options.js";
import { present } from "./present/present.js";
import { forStream } from "./present/text.js";

export async function runPrompt(options: PromptOptions, flags: ReportFlags, command: Command): Promise<void> {
  const result = await prompt({
    ...options,
    ...(await setUp(command, "all", { assistantId: options.agent })),
  });
  present(result, flags, (paint) =>
    result.messages.map(
      ({ role, content }, index) =>
        `${index > 0 ? "\n" : ""}${paint("bold", `[${role}]`)}\n${forStream(process.stdout, content)}`,
    ),
  );
}
