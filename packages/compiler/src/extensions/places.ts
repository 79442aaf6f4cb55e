import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadConfig, readTree } from "@rolecast/loader";
import type { ExtensionPlaces } from "@rolecast/plugin-kit";
import type { Config } from "@rolecast/schema";
import { ignore } from "../result.js";
import {
  CONFIG_FILES,
  findProjectRoot,
  homeOf,
  type Place,
  PROJECT_CONFIGS,
  PROJECT_FOLDER,
  userFolderOf,
} from "../sources/project.js";

/**
 * `build`: the project's, and the user's if its config includes them or there is no project.
 * `user`: the user's alone, for a command that reads a folder which it has no reason to trust.
 */
export type ExtensionReach = "all" | "build" | "user";

/** Where a command's extensions come from, and whether any can be there. It runs no code. */
export function findExtensionPlaces(
  place: Place,
  reach: ExtensionReach,
): ExtensionPlaces & { isEmpty: boolean } {
  const root = reach === "user" ? undefined : findProjectRoot(place);
  const project = root
    ? { root, folder: join(root, PROJECT_FOLDER), config: peekAtConfig(root, PROJECT_CONFIGS, root) }
    : undefined;
  const [home, folder] = [homeOf(place), userFolderOf(place)];
  const boundary = folder === join(home, PROJECT_FOLDER) ? home : folder;
  const seesUser = reach !== "build" || !project || project.config?.include_user;
  const user = seesUser ? { folder, config: peekAtConfig(folder, CONFIG_FILES, boundary) } : undefined;
  const hasSome =
    [project, user].some(
      (level) => level && (level.config?.extensions?.length || existsSync(join(level.folder, "extensions"))),
    ) ||
    (user && existsSync(join(folder, "settings.json")));
  return { cwd: resolve(place.cwd ?? "."), home, user, project, isEmpty: !hasSome };
}

/** A config without these words, or an escape that could spell them, is not worth parsing twice. */
const MAY_MATTER = /extension|user|\\/i;

// Its mistakes are reported when the sources are loaded.
function peekAtConfig(folder: string, names: readonly string[], boundary: string): Config | undefined {
  const [found] = readTree(folder, names, { label: "", boundary }, ignore);
  return found && MAY_MATTER.test(Buffer.from(found.content).toString())
    ? loadConfig(found.file, found.content, ignore)
    : undefined;
}
