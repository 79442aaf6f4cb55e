import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Adapter } from "@rolecast/plugin-kit";
import { diagnostic, type Origin, type Report, slugify, watchErrors } from "@rolecast/schema";
import { findAdapter } from "../emit/targets.js";
import { stemOf } from "./adopt.js";
import { locateHosts, type ReadableAdapter } from "./locate.js";
import { type HostContents, readPlace } from "./read-place.js";

export interface HostChoice {
  /** A project, a plugin, a folder of agents or one file. */
  path: string;
  /** The host whose format it is in. Default: found from the path and the files. */
  from?: string | undefined;
  cwd?: string | undefined;
  adapters: readonly Adapter[];
}

export interface HostProject extends HostContents {
  root: string;
  name: string;
}

/** Reads all the agents at a path. Gives nothing, with an error, when there is none. */
export function readHosts(
  { path, from, cwd = ".", adapters }: HostChoice,
  report: Report,
): HostProject | undefined {
  const absolute = resolve(cwd, path);
  if (!existsSync(absolute)) {
    report(
      diagnostic("unreadable", {
        message: `${path} does not exist.`,
        hint: "Check the path.",
        at: { file: path },
      }),
    );
    return undefined;
  }
  const readable = adapters.filter((adapter): adapter is ReadableAdapter => !!adapter.reader);
  const chosen = from ? findAdapter(from, readable, report) : undefined;
  if (from && !chosen) return undefined;
  const hosts = readable.filter((host) => !chosen || host === chosen || host.variantOf === chosen.name);

  const places = locateHosts(absolute, hosts);
  const { value: contents, failed } = watchErrors(report, (report) =>
    places.map((place) => readPlace(place, resolve(cwd), report)),
  );
  const agents = contents.flatMap((found) => found.agents);
  if (agents.length === 0) {
    const hint = "Name a project, a plugin, a folder of agents or an agent's file.";
    if (!failed) report(diagnostic("no-agents", { message: `No agent was found in ${path}.`, hint }));
    return undefined;
  }
  const root = places[0]?.root ?? absolute;
  const skills = contents.flatMap((found) => found.skills);
  const agentNames = uniqueNames(
    agents.map(({ fields, path, origin }) => [fields.name, stemOf(path), origin]),
    report,
  );
  const skillNames = uniqueNames(
    skills.map(({ name, folder, origin }) => [name, basename(folder), origin]),
    report,
  );
  return {
    root,
    name: basename(root),
    agents: agents.map((agent, index) => ({
      ...agent,
      fields: { ...agent.fields, name: agentNames[index] ?? "" },
    })),
    skills: skills.map((skill, index) => ({ ...skill, name: skillNames[index] ?? "" })),
    config: Object.assign({}, ...contents.map((found) => found.config)),
  };
}

/** Gives the later of two that would share a file another name: its own file's if that is free, else a number. */
function uniqueNames(
  items: readonly [name: string, stem: string, origin: Origin][],
  report: Report,
): string[] {
  const taken = new Set(items.map(([name]) => slugify(name)));
  const firsts = new Map<string, Origin>();
  return items.map(([name, stem, origin]) => {
    const first = firsts.get(slugify(name));
    if (!first) {
      firsts.set(slugify(name), origin);
      return name;
    }
    let renamed = slugify(stem);
    for (let copy = 2; !renamed || taken.has(renamed); copy++)
      renamed = `${slugify(name).slice(0, 56)}-${copy}`;
    taken.add(renamed);
    const message = `${first.file} also has the name "${name}", so this one is now "${renamed}".`;
    const at = origin.child("name");
    report(diagnostic("duplicate-name", { message, hint: "Rename one to choose.", at, severity: "warning" }));
    return renamed;
  });
}
