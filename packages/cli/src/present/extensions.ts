import type { Extension, ExtensionSet } from "@rolecast/plugin-kit";
import { EXIT } from "../exit.js";
import type { ReportFlags } from "../options.js";
import { present } from "./present.js";
import { plural, printable, table } from "./text.js";

export function presentExtensions(set: ExtensionSet | undefined, flags: ReportFlags): void {
  const result = { extensions: (set?.found ?? []).map(summarise), diagnostics: set?.diagnostics ?? [] };
  const rows = result.extensions.map(({ name, level, status, source, prompts, ...lists }) => {
    const named = Object.entries(lists).flatMap(([kind, names]) =>
      names.length > 0 ? `${kind}: ${names.join(", ")}` : [],
    );
    const registered = prompts > 0 ? [...named, plural(prompts, "prompt")] : named;
    return [name, level, status, source, registered.join("; ")].map(printable);
  });
  present(result, { ...flags, verbose: true }, () => (rows.length > 0 ? table(rows) : ["No extensions."]));
  // As with a bad agent file, the listing itself has not failed.
  process.exitCode = EXIT.success;
}

type Summary = Pick<Extension, "name" | "level" | "status" | "source"> &
  Record<"targets" | "agents" | "tools" | "middleware" | "commands" | "filters" | "events", string[]> & {
    prompts: number;
  };

function summarise({ name, level, status, source, ...registered }: Extension): Summary {
  const nameOf = (item: { name: string }): string => item.name;
  return {
    name,
    level,
    status,
    source,
    targets: registered.adapters.map(nameOf),
    agents: registered.subagents.map(nameOf),
    tools: registered.tools.map(nameOf),
    middleware: registered.middleware.map(nameOf),
    commands: registered.commands.map(nameOf),
    filters: Object.keys(registered.filters),
    events: Object.keys(registered.handlers),
    prompts: registered.prompts.length,
  };
}
