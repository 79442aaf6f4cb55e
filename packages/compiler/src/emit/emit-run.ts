import type { EmitContext, ProjectInfo } from "@rolecast/plugin-kit";
import type { OnWiden, ResolvedAgent, ResolvedSkill } from "@rolecast/schema";
import type { Sources } from "../sources/sources.js";
import type { HostKeys } from "./host-keys.js";
import type { OutputSet } from "./outputs.js";
import type { PrepareContext } from "./prepare.js";
import type { Target } from "./targets.js";

export interface CheckedAgent {
  agent: ResolvedAgent;
  hostKeys: ReadonlyMap<string, HostKeys>;
}

/** What every target of one compilation shares. */
export interface EmitRun extends PrepareContext, Pick<Sources, "asItStands"> {
  agents: readonly CheckedAgent[];
  /** Agents that are defined, but have an error. */
  failed: readonly string[];
  /** Skills that are installed whether or not an agent lists them. */
  installed: readonly ResolvedSkill[];
  project: ProjectInfo;
  onWiden: OnWiden | undefined;
  guardFor(target: Target): EmitContext["guard"];
  outputs: OutputSet;
  /** The text of a file, by its path from the project root. */
  readFile(path: string): string | undefined;
  /** Whether the project has a file of this agent for a target, whether or not this build makes it. */
  isWrittenFor(target: string, agent: string): boolean;
}
