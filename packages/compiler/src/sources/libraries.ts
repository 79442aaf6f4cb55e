import { existsSync, realpathSync } from "node:fs";
import { dirname, join, posix, resolve, win32 } from "node:path";
import { loadLayer, readTree } from "@rolecast/loader";
import { type Config, diagnostic, type Layer, type Report, watchErrors } from "@rolecast/schema";
import { BUILTINS_PACKAGE, SOURCE_FOLDERS } from "./sources.js";

/** A config, and the folder from which its `sources` are found. */
export interface LibraryList {
  config: Config;
  from: string;
}

interface Library {
  folder: string;
  /** What messages and generated files call it: the same on every machine. */
  label: string;
}

interface Problem {
  message: string;
  hint: string;
}

const FOLDER = /^\.\.?([\\/]|$)/;
const PACKAGE = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

/** One layer for each library, lowest first. Only text is read: no package is ever imported. */
export function loadLibraries(
  lists: readonly LibraryList[],
  builtins: string | undefined,
  report: Report,
): { layers: Layer[]; failed: boolean } {
  const { value: trees, failed } = watchErrors(report, (report) =>
    findLibraries(lists, builtins, report).map(({ folder, label }) =>
      readTree(folder, SOURCE_FOLDERS, { label, boundaryName: "library" }, report),
    ),
  );
  return { layers: trees.map((files) => loadLayer("library", files, report)), failed };
}

/** What is read from the libraries that are folders, whether or not it exists yet. */
export function libraryPathsOf({ config, from }: LibraryList): string[] {
  return (config.sources ?? [])
    .filter((entry) => FOLDER.test(entry))
    .flatMap((entry) => SOURCE_FOLDERS.map((name) => resolve(from, labelOf(entry), name)));
}

function findLibraries(
  lists: readonly LibraryList[],
  builtins: string | undefined,
  report: Report,
): Library[] {
  const libraries = lists.flatMap(({ config, from }) =>
    (config.sources ?? []).flatMap((entry) => {
      const found = locate(entry, from, builtins);
      if (typeof found === "string") return { folder: realpathSync.native(found), label: labelOf(entry) };
      report(diagnostic("unknown-library", { ...found, at: config.origin.child("sources", entry) }));
      return [];
    }),
  );
  // Read twice, an agent that extends its own name would say everything twice.
  return libraries.filter((one) => one === libraries.findLast(({ folder }) => folder === one.folder));
}

function locate(entry: string, from: string, builtins: string | undefined): string | Problem {
  const folder = FOLDER.test(entry) ? locateFolder(entry, from) : locatePackage(entry, from, builtins);
  if (typeof folder !== "string" || SOURCE_FOLDERS.some((name) => existsSync(join(folder, name))))
    return folder;
  return {
    message: `The library "${entry}" has no agents/, skills/ or partials/.`,
    hint: FOLDER.test(entry)
      ? "Name the folder that holds those."
      : 'Its package.json must list them in "files".',
  };
}

function locateFolder(entry: string, from: string): string | Problem {
  const folder = resolve(from, labelOf(entry));
  if (existsSync(folder)) return folder;
  return {
    message: `There is no folder "${entry}".`,
    hint: "A project's paths start at its root, and the user's at the user folder.",
  };
}

function locatePackage(name: string, from: string, builtins: string | undefined): string | Problem {
  const isName = PACKAGE.test(name);
  const installed = isName ? findInstalled(name, realpathIfAny(from)) : undefined;
  const folder = installed ?? (name === BUILTINS_PACKAGE ? builtins : undefined);
  if (folder) return folder;
  const isFolder = !win32.isAbsolute(name) && existsSync(join(from, name));
  const remedy = isName
    ? `Run \`npm install --save-dev ${name}\`, or your package manager's install.`
    : "Write a package's name with no version, or a path that starts with ./ or ../.";
  return {
    message: isName
      ? `The package "${name}" is not installed.`
      : `"${name}" is neither a package's name nor a relative path.`,
    hint: isFolder ? `For the folder of that name, write "./${name}".` : remedy,
  };
}

/** Node's own resolver would obey `exports`, which a package of text need not have, and this machine's NODE_PATH. */
function findInstalled(name: string, from: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (existsSync(join(folder, "package.json"))) return folder;
  return dirname(from) === from ? undefined : findInstalled(name, dirname(from));
}

function realpathIfAny(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

function labelOf(entry: string): string {
  return posix.join(entry.replaceAll("\\", "/"), ".");
}
