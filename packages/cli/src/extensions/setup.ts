import { builtinsFolder } from "@rolecast/builtins";
import { type ExtensionReach, findExtensionPlaces } from "@rolecast/compiler";
import type { Adapter, ExtensionSet } from "@rolecast/plugin-kit";
import type { Command } from "commander";
import { adapters } from "../adapters.js";
import { cwdOf } from "../options.js";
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
  flags: ExtensionFlags = command.opts(),
): Promise<Setup> {
  const plain = { adapters, builtins: builtinsFolder, extensions: undefined };
  if (flags.extensions === false) return plain;
  const entries = flags.extensions?.filter(Boolean) ?? [];
  const places = findExtensionPlaces({ cwd: cwdOf(command) }, reach);
  if (places.isEmpty && entries.length === 0) return plain;

  const { loadExtensions } = await import("@rolecast/extensions");
  const reserved = {
    targets: adapters.map(({ name }) => name),
    commands: ["help", ...(command.parent ?? command).commands.map((known) => known.name())],
  };
  const extensions = await loadExtensions({
    ...places,
    entries,
    explicitOnly: flags.extensionsOnly,
    reserved,
  });
  return {
    ...plain,
    adapters: [...adapters, ...extensions.found.flatMap((one) => one.adapters)],
    extensions,
  };
}
