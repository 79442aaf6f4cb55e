import { posix, relative } from "node:path";
import { decodeText, loadSkills, readTree, type SourceFile } from "@rolecast/loader";
import type { HostFile, ReadContext } from "@rolecast/plugin-kit";
import type { ConfigFields, Report, SkillDefinition } from "@rolecast/schema";
import { type AdoptedAgent, adopt } from "./adopt.js";
import { type HostPlace, isAtOrBelow, type ReadableAdapter, toPosix } from "./locate.js";

export interface HostContents {
  agents: AdoptedAgent[];
  skills: SkillDefinition[];
  config: ConfigFields;
}

/** Reads the agents and skills at one place. Nothing in it is run. */
export function readPlace(place: HostPlace, cwd: string, report: Report): HostContents {
  const { root, candidates, isWhole } = place;
  const label = toPosix(relative(cwd, root));
  const read = (paths: readonly string[], accept?: (path: string) => boolean): SourceFile[] =>
    readTree(root, paths, { label, accept }, report);
  const decode = (files: SourceFile[]): HostFile[] =>
    files.flatMap(({ file, path, content }) => {
      const text = decodeText(file, content, report);
      return text === undefined ? [] : { file, path, text };
    });

  const skills = loadSkills(read(place.skills), report, { lenient: true }).filter(({ broken }) => !broken);
  const used = new Set<SkillDefinition | undefined>();
  const findSkill = (id: string): SkillDefinition | undefined => {
    // A plugin's agents may name its skills as `plugin:skill`.
    const wanted = [id, id.replace(/^[^:]*:/, "")].map((spelling) => spelling.toLowerCase());
    const skill = skills.find(({ name, folder }) =>
      wanted.some((one) => [name, posix.basename(folder)].some((n) => n.toLowerCase() === one)),
    );
    used.add(skill);
    return skill;
  };

  const context: ReadContext = { readFile: (path) => decode(read([path]))[0], report };
  const isAgentFile = (path: string): boolean =>
    !place.skills.some((folder) => isAtOrBelow(path, folder)) &&
    candidates.some((host) => accepts(host, path));
  const agents = decode(read(place.agents, isAgentFile)).flatMap((file) => {
    const adapter = candidates.find((host) => accepts(host, file.path));
    const agent = adapter?.reader.read(file, context);
    return [agent ?? []]
      .flat()
      .flatMap((one) => (adapter && adopt(one, { adapter, path: file.path, findSkill, report })) ?? []);
  });
  const config = (candidates.length === 1 && candidates[0]?.reader.readProject?.(context)) || {};
  return { agents, skills: isWhole ? skills : skills.filter((skill) => used.has(skill)), config };
}

function accepts({ reader }: ReadableAdapter, path: string): boolean {
  const folder = reader.folders.find((candidate) => isAtOrBelow(path, candidate));
  return reader.files.test(folder ? path.slice(folder.length + 1) : path);
}
