import { parseArgs } from "node:util";
import type { ExtensionCommand } from "@rolecast/plugin-kit";
import { type Diagnostic, diagnostic, hasErrors } from "@rolecast/schema";
import type { Command } from "commander";
import { cwdOf } from "../options.js";
import { present } from "../present/present.js";
import { addExtensionFlags } from "./flags.js";
import { setUp } from "./setup.js";

/** Adds the command of this name, if an extension has one. False once it has reported that one failed. */
export async function addRegisteredCommand(program: Command, name: string, args: string[]): Promise<boolean> {
  // The command's own flags are not known until its extension has loaded.
  const { values } = parseArgs({
    args,
    strict: false,
    options: { cwd: { type: "string" }, extensions: { type: "string", multiple: true } },
  });
  if (typeof values.cwd === "string") program.setOptionValue("cwd", values.cwd);
  const entries = (values.extensions ?? []).flatMap((one) => (typeof one === "string" ? one.split(",") : []));
  const { extensions } = await setUp(program, "all", {
    extensions: !values["no-extensions"] && entries,
    extensionsOnly: !!values["extensions-only"],
  });
  const diagnostics: Diagnostic[] = [...(extensions?.diagnostics ?? [])];
  for (const { name: owner, source, commands } of extensions?.found ?? []) {
    const spec = commands.find((command) => command.name === name);
    try {
      if (spec) add(program, spec);
    } catch (error) {
      const message = `The extension "${owner}" failed to add "${name}": ${(error as Error).message}`;
      const hint = "Change the command's arguments or flags.";
      diagnostics.push(diagnostic("extension-failed", { message, hint, at: { file: source } }));
    }
  }
  if (diagnostics.length > 0) present({ diagnostics }, { cwd: cwdOf(program) }, () => []);
  return !hasErrors(diagnostics);
}

function add(program: Command, spec: ExtensionCommand): void {
  const command = program.command(spec.name).description(spec.description);
  if (spec.arguments) command.arguments(spec.arguments);
  addExtensionFlags(command);
  for (const { flags, description } of spec.options ?? []) command.option(flags, description);
  command.action(async () => {
    const { cwd: _cwd, extensions: _entries, extensionsOnly: _only, ...options } = command.opts();
    const code = await spec.run({ args: command.args, options, cwd: cwdOf(command) });
    if (Number.isInteger(code)) process.exitCode = code as number;
  });
}
