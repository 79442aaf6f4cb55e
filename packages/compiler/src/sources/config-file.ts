import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Config, Report } from "@rolecast/schema";
import { planNewFile } from "../disk/new-file.js";
import type { Step } from "../disk/step.js";
import type { Workspace } from "../disk/workspace.js";
import { PROJECT_FOLDER } from "./project.js";
import { type ConfigAdditions, extendConfig } from "./write.js";

/** Where a project's config is, if it has one. */
export function configPathOf({ origin }: Config): string | undefined {
  return origin.file.includes("/") ? origin.file : undefined;
}

/** Adds to a config that loaded without error. A link to it, its mode and its line endings stay. */
export function planConfigAdditions(
  config: Config,
  additions: ConfigAdditions,
  workspace: Workspace,
  report: Report,
): Step | undefined {
  const path = configPathOf(config);
  if (!path)
    return planNewFile(`${PROJECT_FOLDER}/config.yaml`, extendConfig("", additions), workspace, report);
  const absolute = realpathSync(join(workspace.root, path));
  const text = extendConfig(workspace.readText(path) ?? "", additions);
  const after = Buffer.from(readFileSync(absolute).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  return { path, target: "", action: "update", absolute, after, mode: statSync(absolute).mode };
}
