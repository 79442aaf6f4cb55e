import { builtinsFolder } from "@rolecast/builtins";
import { type ExtensionReach, findExtensionPlaces } from "@rolecast/compiler";
import type { LoadOptions } from "@rolecast/extensions";
import type { Adapter, ExtensionSet } from "@rolecast/plugin-kit";
import type { Command } from "commander";
import { adapters } from "../adapters.js";
import { ASSEMBLE } from "../commands/assemble.js";
import { cwdOf } from "../options.js";
import { findRuntime } from "../run/runtime.js";
import type { ExtensionFlags } from "./flags.js";

/** What the compiler is handed. */
export interface Setup {
  adapters: readonly Adapter[];
  builtins: string;
  extensions: ExtensionSet | undefined;
}

/** The loader of extensions is itself loaded only when there may be one. */
export async function setUp(
  command: Command,
  reach: ExtensionReach,
  given: ExtensionFlags & Pick<LoadOptions, "assistantId" | "supplier"> = {},
): Promise<Setup> {
  const { assistantId, supplier, ...flags } = { ...command.opts<ExtensionFlags>(), ...given };
  const plain = { adapters, builtins: builtinsFolder, extensions: undefined };
  if (flags.extensions === false) return plain;
  const entries = flags.extensions?.filter(Boolean) ?? [];
  const places = findExtensionPlaces({ cwd: cwdOf(command) }, reach);
  if (places.isEmpty && entries.length === 0 && !supplier) return plain;

  const { loadExtensions } = await import("@rolecast/extensions");
  const commands = (command.parent ?? command).commands.map((known) => known.name());
  const reserved = {
    targets: adapters.map(({ name }) => name),
    commands: ["help", ...commands.filter((name) => name !== ASSEMBLE.command)],
  };
  const root = places.project?.root ?? places.cwd;
  // A folder that the command has no reason to trust gives no code, and gets no store.
  const loadRuntime = reach === "user" ? undefined : findRuntime(root);
  const extensions = await loadExtensions({
    ...places,
    entries,
    explicitOnly: flags.extensionsOnly,
    reserved,
    assistantId,
    supplier,
    services: loadRuntime && (async () => (await loadRuntime()).openServices(root)),
  });
  return {
    ...plain,
    adapters: [...adapters, ...extensions.found.flatMap((one) => one.adapters)],
    extensions,
  };
}
