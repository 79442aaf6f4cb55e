import { join, resolve } from "node:path";
import { isInside, readTree } from "@rolecast/loader";
import { ignore } from "../result.js";
import { loadUser, skillFolderOf } from "./levels.js";
import { libraryPathsOf } from "./libraries.js";
import {
  COLLECTIVE_CONFIG,
  COLLECTIVE_USER_FOLDER,
  CONFIG_FILES,
  homeOf,
  type Place,
  PROJECT_CONFIGS,
  PROJECT_FOLDER,
  userFolderOf,
} from "./project.js";
import { loadLevel, SOURCE_FOLDERS } from "./sources.js";

/** The files and folders that `loadSources` would read, whether or not they exist yet. */
export function sourcePathsOf(root: string | undefined, place: Place, includeUser: boolean): string[] {
  const layoutIn = (folder: string): string[] =>
    [...SOURCE_FOLDERS, ...CONFIG_FILES].map((name) => join(folder, name));
  const user = [
    ...layoutIn(userFolderOf(place)),
    resolve(homeOf(place), COLLECTIVE_USER_FOLDER, "config.yaml"),
    ...libraryPathsOf({ config: loadUser(place, ignore, []).config, from: userFolderOf(place) }),
  ];
  if (!root) return user;
  const [configFile] = readTree(root, PROJECT_CONFIGS, { label: "" }, ignore);
  const { config } = loadLevel("project", [], configFile, ignore);
  const skills = (config.skills ?? []).flatMap((entry) =>
    typeof entry !== "string" && entry.path ? join(root, skillFolderOf(entry.path)) : [],
  );
  return [
    ...layoutIn(join(root, PROJECT_FOLDER)),
    join(root, COLLECTIVE_CONFIG),
    ...libraryPathsOf({ config, from: root }),
    ...skills.filter((folder) => isInside(root, folder)),
    ...(includeUser || config.include_user ? user : []),
  ];
}
