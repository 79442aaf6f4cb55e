import { existsSync, realpathSync } from "node:fs";
import { join, parse, relative, resolve } from "node:path";
import { isInside } from "@rolecast/loader";
import type { FoundAgent, HostFile, ReadContext, Reader, SearchPlace } from "@rolecast/plugin-kit";
import type { ListedAgent } from "@rolecast/resolver";
import { compareText, normaliseKey, type Report } from "@rolecast/schema";
import { ancestorsOf, homeOf, type Place } from "../sources/project.js";
import { isAgentFile, readContextOf, readHostFiles } from "./host-files.js";
import { type ReadableAdapter, stemOf, toPosix } from "./locate.js";

/** Follows a host's own search for agents. The first of a name wins. */
export function discoverAgents({ reader }: ReadableAdapter, place: Place, report: Report): ListedAgent[] {
  const [cwd, home] = [resolve(place.cwd ?? "."), homeOf(place)];
  const places: SearchPlace[] = reader.search?.({
    folders: ancestorsOf(cwd),
    home,
    env: place.env ?? process.env,
    exists: existsSync,
  }) ?? [
    {
      root: cwd,
      paths: reader.marker && !existsSync(join(cwd, reader.marker)) ? [] : reader.folders,
      level: "project",
    },
  ];
  const agents: ListedAgent[] = [];
  const winners = new Map<string, string>();
  const visited = new Set<string>();

  for (const { root, paths, level } of places) {
    const isAtHome = level === "user" && isInside(home, root);
    const label = toPosix(
      isAtHome ? join("~", relative(home, root)) : level === "user" ? root : relative(cwd, root),
    );
    // The host follows links anywhere, and only names are shown here.
    const options = { label, boundary: parse(resolve(root)).root };
    const context = readContextOf(root, options, report);
    for (const path of paths.filter((candidate) => existsSync(join(root, candidate)))) {
      // The home folder may be an ancestor too.
      const real = realpathSync(join(root, path));
      if (visited.has(real)) continue;
      visited.add(real);
      const accept = (file: string): boolean => isAgentFile(reader, [path], file);
      const found = readHostFiles(root, [path], { ...options, accept }, report)
        .flatMap((file) => identify(reader, file, context).map((agent) => ({ ...agent, source: file.file })))
        .sort((a, b) => compareText(a.name, b.name));
      for (const { name, description, key = name, source } of found) {
        agents.push({ name, description, level, source, shadowed_by: winners.get(key) ?? null });
        if (!winners.has(key)) winners.set(key, source);
      }
    }
  }
  return agents;
}

function identify(reader: Reader, file: HostFile, context: ReadContext): FoundAgent[] {
  if (reader.identify) return reader.identify(file, context);
  return [reader.read(file, context) ?? []].flat().map(({ fields }) => {
    const fieldOf = (key: string): string =>
      String(Object.entries(fields).find(([k]) => normaliseKey(k) === key)?.[1] ?? "");
    return { name: fieldOf("name") || stemOf(file.path), description: fieldOf("description") };
  });
}
