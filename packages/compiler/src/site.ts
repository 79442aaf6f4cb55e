import type { LockEntry } from "./disk/lock.js";
import type { Plan } from "./disk/step.js";
import type { Workspace } from "./disk/workspace.js";
import type { Compilation, TargetChoice } from "./emit/compile-sources.js";
import type { BuildResult } from "./result.js";
import type { Sources } from "./sources/sources.js";

/** Where a build reads and writes: a project, or the user's own folders. */
export interface Site {
  workspace: Workspace;
  lockFile: string;
  choice: TargetChoice;
  /** Runs `work` while no other build writes here. */
  exclusively(work: () => Promise<BuildResult>): Promise<BuildResult>;
  load(): Sources;
  /** Runs `makePlan` on the entries that are this site's to change. Gives nothing once it has refused. */
  plan(draft: Draft, makePlan: (lock: readonly LockEntry[]) => Plan): Plan | undefined;
}

export interface Draft {
  sources: Sources;
  compilation: Compilation;
  lock: readonly LockEntry[];
}
