import type { ExtensionApi } from "@rolecast/plugin-kit";
import { AGENTS, PHASES } from "./agents.js";
import { findOverride } from "./overrides.js";
import { Progress } from "./progress.js";
import { OPTIONS } from "./usage.js";

/** Adds the agents scout, planner, worker and reviewer, and the command `assemble`. */
export function register(api: ExtensionApi): void {
  for (const name of PHASES)
    api.registerSubagent({ name, ...AGENTS[name], ...findOverride(name, api), replaceable: true });

  let progress: Progress | undefined;
  api.on("tool_call", (payload, context) => progress?.noteCall(payload, context));
  api.on("tool_result", (payload, context) => progress?.noteResult(payload, context));

  api.registerCommand({
    name: "assemble",
    description: "take a Linear issue through scout, planner, worker and reviewer",
    arguments: "<issue>",
    options: OPTIONS,
    runsAgents: true,
    async run(call) {
      // Linear's SDK is large, and a build has no use for it.
      const { assemble } = await import("./assemble.js");
      progress = new Progress();
      return assemble(call, api.getUserFolder(), progress);
    },
  });
}
