import { defineAgent } from "@rolecast/loader";
import type { ExtensionEvents, ExtensionSet, LiquidFilter } from "@rolecast/plugin-kit";
import { diagnostic, fileOrigin, type Layer, type Level, type Report } from "@rolecast/schema";

/** Registered agents, on the level of their extension. Those from the command line join the level that is built. */
export function registeredLayers(extensions: ExtensionSet | undefined, own: Level, report: Report): Layer[] {
  extensions?.diagnostics.forEach(report);
  return (extensions?.found ?? []).map(({ level, source, subagents }) => ({
    level: level === "command-line" ? own : level,
    agents: subagents.map((data) =>
      defineAgent({ data, origin: fileOrigin(source), defaultName: data.name }, report),
    ),
    skills: [],
    partials: new Map(),
  }));
}

export function registeredFilters(extensions: ExtensionSet | undefined): Record<string, LiquidFilter> {
  return Object.assign({}, ...(extensions?.found ?? []).map(({ filters }) => filters));
}

/** Calls each handler in turn, with a copy of the payload, so that none can change the report. */
export async function fire<E extends keyof ExtensionEvents>(
  extensions: ExtensionSet | undefined,
  event: E,
  payload: ExtensionEvents[E],
  report: Report,
): Promise<void> {
  for (const { name, source, handlers } of extensions?.found ?? []) {
    for (const handler of handlers[event] ?? []) {
      try {
        await handler(structuredClone(payload));
      } catch (error) {
        const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
        const message = `The extension "${name}" failed on ${event}: ${reason}.`;
        const hint = "Mend or remove it, or pass --no-extensions.";
        report(diagnostic("extension-failed", { message, hint, at: { file: source } }));
      }
    }
  }
}
