import type { Adapter } from "@rolecast/plugin-kit";
import type { ConfigFields } from "@rolecast/schema";
import { selectTargets } from "../emit/targets.js";
import { ignore } from "../result.js";
import type { Sources } from "../sources/sources.js";
import type { ConfigAdditions } from "../sources/write.js";
import type { NewSource } from "./source-files.js";

export interface Imported {
  hosts: readonly Adapter[];
  /** The hosts' root from the project's, if a build is to replace their files. */
  root: string | undefined;
  sources: readonly NewSource[];
  config: ConfigFields;
}

/** What the config lacks to build the imported agents for the hosts that they came from, if anything. */
export function findConfigAdditions(
  { hosts, root, sources, config: defaults }: Imported,
  { config, name, layers }: Sources,
  adapters: readonly Adapter[],
): ConfigAdditions | undefined {
  const isFresh = !config.targets && !config.agents && layers.every(({ agents }) => agents.length === 0);
  const present = isFresh
    ? []
    : selectTargets(config, { name }, adapters, undefined, ignore).map(({ adapter }) => adapter);
  const missing = hosts.filter((adapter) => !present.includes(adapter));
  const listed = new Set(config.agents?.map((agent) => agent.toLowerCase()));
  const agents = sources.filter(
    (source) => config.agents && source.kind === "agent" && !listed.has(source.name.toLowerCase()),
  );
  if (missing.length === 0 && agents.length === 0) return undefined;

  // A plugin is built where it was found.
  const optionsOf = (adapter: Adapter): object =>
    adapter.out && root && sources.some(({ originals }) => originals.length > 0) ? { out: root } : {};
  // Naming targets ends the default, so the default is named too.
  const added = config.targets || missing.length === 0 ? missing : [...present, ...missing];
  const targets = Object.fromEntries(added.map((adapter) => [adapter.name, optionsOf(adapter)]));
  return { defaults: { ...defaults }, targets, agents: agents.map((source) => source.name) };
}
