import type { Adapter } from "@rolecast/plugin-kit";
import { type ListedAgent, resolve } from "@rolecast/resolver";
import type { Diagnostic } from "@rolecast/schema";
import { findAdapter } from "./emit/targets.js";
import { discoverAgents } from "./hosts/discover.js";
import { isReadable } from "./hosts/locate.js";
import { createCollector } from "./result.js";
import { loadSources } from "./sources/load.js";
import { findProjectRoot, type Place } from "./sources/project.js";

export interface ListResult {
  agents: ListedAgent[];
  diagnostics: Diagnostic[];
}

/** The agents of every level, by name. One that is replaced follows the one that replaces it. */
export function list(place: Place = {}): ListResult {
  const { diagnostics, report } = createCollector();
  const { layers, config, own } = loadSources(findProjectRoot(place), place, true, report);
  return { agents: resolve(layers, report, { config, own, all: true }).listing, diagnostics };
}

export interface HostListOptions extends Place {
  adapters: readonly Adapter[];
  target: string;
}

/** The agents that a host will find on this machine, in its own order. */
export function listHost(options: HostListOptions): ListResult {
  const { diagnostics, report } = createCollector();
  options.extensions?.diagnostics.forEach(report);
  const adapter = findAdapter(options.target, options.adapters.filter(isReadable), report);
  return {
    agents: adapter && isReadable(adapter) ? discoverAgents(adapter, options, report) : [],
    diagnostics,
  };
}
