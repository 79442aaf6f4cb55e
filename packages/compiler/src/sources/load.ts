import { basename } from "node:path";
import { readTree } from "@rolecast/loader";
import type { Config, Layer, Report } from "@rolecast/schema";
import { registeredLayers, withRegisteredTools } from "../extensions/registered.js";
import { createCollector } from "../result.js";
import { loadProject, loadUser } from "./levels.js";
import { loadLibraries } from "./libraries.js";
import { type Place, PROJECT_CONFIGS, userFolderOf } from "./project.js";
import { BUILTINS_PACKAGE, generatedNotice, loadLevel, SOURCE_FOLDERS, type Sources } from "./sources.js";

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
  layers.push(...registeredLayers(place.extensions, root ? "project" : "user", layers, report));
  if (place.builtins) {
    const files = readTree(place.builtins, SOURCE_FOLDERS, { label: BUILTINS_PACKAGE }, report);
    layers.push(loadLevel("built-in", files, undefined, report).layer);
  }
  return {
    layers,
    config: withRegisteredTools(
      project && user ? withUserDefaults(config, user.config) : config,
      place.extensions,
    ),
    name: root ? basename(root) : "user",
    own: root ? "project" : "user",
    // Without a library, a wider agent of the same name could take the place of one of its own.
    hasBrokenConfig: hasBrokenConfig || !!user?.hasBrokenConfig || libraries.failed,
    noticeFor: generatedNotice,
  };
}

/** A project that a command is about to add to. Mistakes in its agents and skills are the next build's to report. */
export function loadForAdding(root: string, report: Report): Sources {
  const { diagnostics, report: collect } = createCollector();
  const sources = loadSources(root, {}, false, collect);
  for (const found of diagnostics) {
    const mayBeTheCause = sources.hasBrokenConfig && found.severity === "error";
    if (mayBeTheCause || PROJECT_CONFIGS.includes(found.file ?? "")) report(found);
  }
  return sources;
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
