import { type ListedAgent, resolve } from "@rolecast/resolver";
import type { Diagnostic } from "@rolecast/schema";
import { createCollector } from "./result.js";
import { findProjectRoot, loadSources, type Place } from "./sources/project.js";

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
