import { claude, claudePlugin } from "@rolecast/adapter-claude";
import { deepagents, deepagentsCode, deepagentsJs } from "@rolecast/adapter-deepagents";
import { dscc } from "@rolecast/adapter-dscc";
import type { Adapter } from "@rolecast/plugin-kit";

/** The first is the default target. */
export const adapters: readonly Adapter[] = [
  claude,
  claudePlugin,
  dscc,
  deepagents,
  deepagentsJs,
  deepagentsCode,
];
