import { posix } from "node:path";
import { diagnostic, type Report } from "@rolecast/schema";
import type { LockEntry } from "../disk/lock.js";
import { exclusively } from "../disk/mutex.js";
import type { TargetChoice } from "../emit/compile-sources.js";
import { owns, sharedFormatOf } from "../emit/targets.js";
import type { Draft, Site } from "../site.js";
import { loadSources } from "../sources/load.js";
import type { Place } from "../sources/project.js";
import { forUser } from "./user-adapter.js";
import { UserWorkspace } from "./user-workspace.js";

/** The user level, built into each host's user folder. */
export function userSite(options: Place & TargetChoice, report: Report): Site {
  const workspace = new UserWorkspace(options);
  const adapters = options.adapters.map((adapter) => forUser(adapter, workspace));
  return {
    workspace,
    lockFile: workspace.lockFile,
    choice: { ...options, adapters, guards: false },
    exclusively: (work) => exclusively(workspace, work, posix.dirname(workspace.lockFile)),
    load: () => loadSources(undefined, options, true, report),
    plan(draft, makePlan) {
      if (!checkTargets(draft, report)) return undefined;
      const { sources, compilation, lock } = draft;
      if (
        (options.guards ?? sources.config.guards) ||
        compilation.agents.some(({ status }) => status === "widened")
      )
        reportNoGuards(report);
      // Any other entry was made under another CLAUDE_CONFIG_DIR or the like, and waits for a build there.
      const isHere = ({ path }: LockEntry): boolean =>
        compilation.territory.some(
          (target) => target.adapter.userFolders && (owns(target, path) || sharedFormatOf(target, path)),
        );
      const plan = makePlan(lock.filter(isHere));
      return {
        ...plan,
        steps: plan.steps.map((step) => ({ ...step, root: workspace.rootOf(step.path) })),
        lock: [...plan.lock, ...lock.filter((entry) => !isHere(entry))],
      };
    },
  };
}

function checkTargets({ sources, compilation }: Draft, report: Report): boolean {
  const misfits = compilation.targets.filter(({ adapter, out }) => !adapter.userFolders || out !== ".");
  const able = new Set(
    compilation.territory.flatMap(({ adapter }) => (adapter.userFolders ? adapter.name : [])),
  );
  for (const { adapter } of misfits) {
    const details = adapter.userFolders
      ? {
          message: `--global writes to the user folder of ${adapter.title}, so ${adapter.name} cannot have an "out".`,
          hint: "Remove it from your user config.",
          at: sources.config.origin.child("targets", adapter.name, "out"),
        }
      : {
          message: `${adapter.name} has no user folder, so --global cannot build it.`,
          hint: `Build it in a project. The targets with a user folder are: ${[...able].join(", ")}.`,
        };
    report(diagnostic("no-user-folder", details));
  }
  return misfits.length === 0;
}

function reportNoGuards(report: Report): void {
  const message =
    "Guards are off under --global, since a hook looks for its guard in the project where it runs.";
  const hint =
    "To guard an agent, build it in a project, with `include_user: true` and its name under `agents`.";
  report(diagnostic("no-global-guards", { message, hint }));
}
