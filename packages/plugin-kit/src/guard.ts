import { type FileContent, isMap, type ToolPolicy } from "@rolecast/schema";
import type { OutputContent, SharedFormat } from "./adapter.js";
import { toJson } from "./write-json.js";

/** The name of the guard's folder. It is in each of its hook commands, which is how we know them for ours. */
export const GUARD = "rolecast-guard";

export interface GuardPolicy {
  /** The project's root from the guard's folder. */
  root?: string;
  /** By the `agent_type` that the host gives its hooks. */
  agents: Record<string, { tools: ToolPolicy }>;
  /** Commands that `guard.sh relay <index>` runs for one agent alone. */
  relays?: { agent: string; command: string }[];
}

/** The guard and its policy, in `<parent>/rolecast-guard`. */
export function guardFiles(
  program: Readonly<Record<string, string>>,
  parent: string,
  policy: GuardPolicy,
): FileContent[] {
  const files = { ...program, "policy.json": toJson(policy) };
  return Object.entries(files).map(([name, content]) => ({ path: `${parent}/${GUARD}/${name}`, content }));
}

/** The rules that an earlier build wrote for the agents that `isKept`, whose old files must stay guarded. */
export function keptPolicy(text: string | undefined, isKept: (agent: string) => boolean): GuardPolicy {
  const { agents, relays } = parseMap(text ?? "") ?? {};
  const keptAgents = Object.entries(isMap(agents) ? agents : {}).filter(([agent]) => isKept(agent));
  return {
    agents: Object.fromEntries(keptAgents) as GuardPolicy["agents"],
    relays: Array.isArray(relays) ? relays.filter((relay) => isKept(String(relay?.agent))) : [],
  };
}

type Events = Record<string, unknown[]>;

/** Hook groups as entries of a `hooksFile`. The guard's are one entry; any other is known by its content. */
export function hookEntries(path: string, events: Readonly<Events>): OutputContent[] {
  return Object.entries(entriesOf(events)).map(([entry, content]) => ({ path, entry, content }));
}

/** A file of the form `{ "hooks": { "<event>": [<group>…] } }`, as Claude Code and Codex both have. */
export const hooksFile: SharedFormat = {
  entries(text) {
    const file = parseHooks(text);
    return file && entriesOf(file.hooks);
  },
  withEntry(text, entry, content) {
    const file = parseHooks(text);
    if (!file) return text;
    const added: Events = content === undefined ? {} : JSON.parse(content);
    for (const event of new Set([...Object.keys(file.hooks), ...Object.keys(added)])) {
      const groups = file.hooks[event] ?? [];
      const others = groups.filter((group) => nameOf(event, group) !== entry);
      // Codex ties trust to a hook's position, so ours keeps its place.
      const place = groups.findIndex((group) => nameOf(event, group) === entry);
      file.hooks[event] = others.toSpliced(place < 0 ? others.length : place, 0, ...(added[event] ?? []));
      if (file.hooks[event].length === 0 && groups.length > 0) delete file.hooks[event];
    }
    return Object.keys(file).length === 1 && Object.keys(file.hooks).length === 0 ? "" : toJson(file);
  },
};

function nameOf(event: string, group: unknown): string {
  const json = JSON.stringify(group);
  return json.includes(`${GUARD}/guard.sh`) ? GUARD : `${event} ${json}`;
}

function entriesOf(events: Readonly<Events>): Record<string, string> {
  const entries = new Map<string, Events>();
  for (const event of Object.keys(events).sort()) {
    for (const group of events[event] ?? []) {
      const entry = entries.get(nameOf(event, group)) ?? {};
      entries.set(nameOf(event, group), { ...entry, [event]: [...(entry[event] ?? []), group] });
    }
  }
  return Object.fromEntries([...entries].map(([name, entry]) => [name, toJson(entry)]));
}

function parseHooks(text: string): { hooks: Events } | undefined {
  const file = text.trim() === "" ? {} : parseMap(text);
  const hooks = file?.hooks ?? {};
  return file && isMap(hooks) && Object.values(hooks).every(Array.isArray)
    ? { ...file, hooks: hooks as Events }
    : undefined;
}

function parseMap(text: string): Record<string, unknown> | undefined {
  try {
    // `trim` also takes off a byte-order mark.
    const value: unknown = JSON.parse(text.trim());
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
