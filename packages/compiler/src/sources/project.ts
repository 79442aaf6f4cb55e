import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix, resolve } from "node:path";
import { isInside, readTree, type SourceFile } from "@rolecast/loader";
import type { ExtensionSet } from "@rolecast/plugin-kit";
import { type Config, diagnostic, type Layer, type Report, watchErrors } from "@rolecast/schema";
import { registeredLayers } from "../extensions/registered.js";
import { libraryPathsOf, loadLibraries } from "./libraries.js";
import {
  BUILTINS_PACKAGE,
  generatedNotice,
  type LoadedLevel,
  loadLevel,
  SOURCE_FOLDERS,
  type Sources,
} from "./sources.js";

export const PROJECT_FOLDER = ".rolecast";
export const CONFIG_FILES = ["config.yaml", "config.yml"];
const COLLECTIVE_CONFIG = ".claude-collective/config.yaml";
export const PROJECT_CONFIGS = [
  ...CONFIG_FILES.map((name) => `${PROJECT_FOLDER}/${name}`),
  COLLECTIVE_CONFIG,
];
const COLLECTIVE_USER_FOLDER = ".claude/plugins/claude-collective";

/** Where a command runs. */
export interface Place {
  /** Default: the current folder. */
  cwd?: string | undefined;
  /** For `HOME`, `ROLECAST_HOME` and the hosts' own variables. Default: the process's. */
  env?: Readonly<Record<string, string | undefined>> | undefined;
  /** The folder of built-in agents, which `@rolecast/builtins` exports. Default: none. */
  builtins?: string | undefined;
  /** What `@rolecast/extensions` loaded. Their adapters count only once they are among `adapters`. */
  extensions?: ExtensionSet | undefined;
}

export function homeOf({ env = process.env }: Place): string {
  return env.HOME || homedir();
}

export function userFolderOf(place: Place): string {
  return resolve((place.env ?? process.env).ROLECAST_HOME || join(homeOf(place), PROJECT_FOLDER));
}

export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

export function findProjectRoot(place: Place): string | undefined {
  const userFolders = [userFolderOf(place), join(homeOf(place), PROJECT_FOLDER)];
  return ancestorsOf(resolve(place.cwd ?? ".")).find((folder) => {
    const own = join(folder, PROJECT_FOLDER);
    const hasOwn = existsSync(own) && statSync(own).isDirectory();
    if (!hasOwn && !existsSync(join(folder, COLLECTIVE_CONFIG))) return false;
    // A project's folders in the home folder would be the hosts' user folders.
    return !isSame(homeOf(place), folder) && !(hasOwn && userFolders.some((user) => isSame(user, own)));
  });
}

function isSame(a: string, b: string): boolean {
  if (!existsSync(a)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.ino === second.ino && first.dev === second.dev;
}

export function requireProjectRoot(place: Place, report: Report): string | undefined {
  const root = findProjectRoot(place);
  if (!root) {
    const message = "There is no .rolecast/ folder here or above.";
    report(
      diagnostic("no-project", { message, hint: "Write an agent in .rolecast/agents/, or pass --cwd." }),
    );
  }
  return root;
}

/** Reads every level from disk. With no `root` there is no project level. */
export function loadSources(
  root: string | undefined,
  place: Place,
  includeUser: boolean,
  report: Report,
): Sources {
  const project = root ? loadProject(root, report) : undefined;
  const user = includeUser || project?.config.include_user ? loadUser(place, report) : undefined;
  const { config, hasBrokenConfig } = project ?? user ?? loadLevel("project", [], undefined, report);
  const layers: Layer[] = [project, user].flatMap((level) => level?.layer ?? []);
  const lists = [
    ...(user ? [{ config: user.config, from: userFolderOf(place) }] : []),
    ...(root ? [{ config, from: root }] : []),
  ];
  const libraries = loadLibraries(lists, place.builtins, report);
  layers.push(...libraries.layers);
  layers.push(...registeredLayers(place.extensions, root ? "project" : "user", report));
  if (place.builtins) {
    const files = readTree(place.builtins, SOURCE_FOLDERS, { label: BUILTINS_PACKAGE }, report);
    layers.push(loadLevel("built-in", files, undefined, report).layer);
  }
  return {
    layers,
    config: project && user ? withUserDefaults(config, user.config) : config,
    name: root ? basename(root) : "user",
    own: root ? "project" : "user",
    // Without a library, a wider agent of the same name could take the place of one of its own.
    hasBrokenConfig: hasBrokenConfig || !!user?.hasBrokenConfig || libraries.failed,
    noticeFor: generatedNotice,
  };
}

/** The files and folders that `loadSources` would read, whether or not they exist yet. */
export function sourcePathsOf(root: string | undefined, place: Place, includeUser: boolean): string[] {
  const layoutIn = (folder: string): string[] =>
    [...SOURCE_FOLDERS, ...CONFIG_FILES].map((name) => join(folder, name));
  const user = [
    ...layoutIn(userFolderOf(place)),
    resolve(homeOf(place), COLLECTIVE_USER_FOLDER, "config.yaml"),
    ...libraryPathsOf({ config: loadUser(place, () => {}, []).config, from: userFolderOf(place) }),
  ];
  if (!root) return user;
  const [configFile] = readTree(root, PROJECT_CONFIGS, { label: "" }, () => {});
  const { config } = loadLevel("project", [], configFile, () => {});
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

function skillFolderOf(path: string): string {
  return posix.join(path.replaceAll("\\", "/"), ".").replace(/\/(skill\.md)?$/i, "");
}

function loadProject(root: string, report: Report): LoadedLevel {
  const configs = watchErrors(report, (report) => readTree(root, PROJECT_CONFIGS, { label: "" }, report));
  const files = readTree(
    join(root, PROJECT_FOLDER),
    SOURCE_FOLDERS,
    { label: PROJECT_FOLDER, boundary: root },
    report,
  );
  const level = loadLevel("project", files, pickConfig(configs.value, report), report);
  const local = loadLevel("project", localSkillFiles(root, level.config, report), undefined, report).layer
    .skills;
  return {
    ...level,
    layer: { ...level.layer, skills: [...level.layer.skills, ...local] },
    hasBrokenConfig: level.hasBrokenConfig || configs.failed,
  };
}

function loadUser(place: Place, report: Report, folders = SOURCE_FOLDERS): LoadedLevel {
  const [home, folder] = [homeOf(place), userFolderOf(place)];
  const isDefault = folder === join(home, PROJECT_FOLDER);
  // Dotfiles are often links into a checkout elsewhere in the home folder.
  const options = isDefault ? { label: `~/${PROJECT_FOLDER}`, boundary: home } : { label: "$ROLECAST_HOME" };
  const configs = readTree(folder, CONFIG_FILES, options, report);
  const fallback = { label: `~/${COLLECTIVE_USER_FOLDER}`, boundary: home };
  const config =
    pickConfig(configs, report) ??
    readTree(join(home, COLLECTIVE_USER_FOLDER), ["config.yaml"], fallback, report)[0];
  return loadLevel("user", readTree(folder, folders, options, report), config, report);
}

function pickConfig([first, ...others]: readonly SourceFile[], report: Report): SourceFile | undefined {
  for (const { file } of others) {
    const message = `${first?.file} is read in place of this file.`;
    report(diagnostic("unused-key", { message, hint: "Merge the two.", at: { file }, severity: "warning" }));
  }
  return first;
}

/** What the user's own agents rely on from their config. What to build, and how, is the project's to say. */
function withUserDefaults(project: Config, user: Config): Config {
  const hosts = Object.keys({ ...user.models, ...project.models });
  return {
    ...project,
    variables: { ...user.variables, ...project.variables },
    extra_tools: [...(user.extra_tools ?? []), ...(project.extra_tools ?? [])],
    agent_skills: { ...user.agent_skills, ...project.agent_skills },
    models: Object.fromEntries(
      hosts.map((host) => [host, { ...user.models?.[host], ...project.models?.[host] }]),
    ),
  };
}

/** Skills that the config keeps elsewhere in the project, with `local: true` and a `path`. */
function localSkillFiles(root: string, config: Config, report: Report): SourceFile[] {
  return (config.skills ?? []).flatMap((entry) => {
    if (typeof entry === "string" || !(entry.local || entry.path)) return [];
    if (!entry.path) {
      const message = `The local skill "${entry.id}" has no "path".`;
      const at = config.origin.child("skills", entry.id);
      report(
        diagnostic("missing-key", { message, hint: "Add the path of its folder from the project root.", at }),
      );
      return [];
    }
    const folder = skillFolderOf(entry.path);
    if (folder.startsWith(`${PROJECT_FOLDER}/skills/`)) return [];
    return readTree(root, [folder], { label: "" }, report).map((file) => ({
      ...file,
      path: `skills/${entry.id}/${posix.relative(folder, file.path)}`,
    }));
  });
}
