import type { Extension, ExtensionSet, Registrations } from "@rolecast/plugin-kit";
import type { Diagnostic, Report } from "@rolecast/schema";
import type { Candidate } from "./candidate.js";
import { type DiscoverOptions, discover } from "./discover.js";
import { importEntrypoint } from "./entrypoint.js";
import { failure } from "./failure.js";
import { collect, nothingRegistered } from "./register.js";

export interface LoadOptions extends DiscoverOptions {
  /** Names that no extension may register. */
  reserved?: { targets?: readonly string[]; commands?: readonly string[] };
}

/** Who has each name, such as `target "claude"`. */
type Holders = Map<string, string>;

/** Finds extensions and runs them. They are trusted code, with all the rights of the process. */
export async function loadExtensions(options: LoadOptions): Promise<ExtensionSet> {
  const diagnostics: Diagnostic[] = [];
  const report: Report = (found) => void diagnostics.push(found);
  const { targets = [], commands = [] } = options.reserved ?? {};
  const holders: Holders = new Map(keysOf(targets, commands, []).map((key) => [key, "rolecast"]));

  const load = async (candidate: Candidate): Promise<Partial<Extension>> => {
    const { name, code, config } = candidate;
    if (!candidate.enabled) return { status: "disabled" };
    if (!code) return { status: "failed" };
    try {
      const context = { extension_name: name, config, project_root: options.project?.root };
      const registered = collect(await importEntrypoint(code), candidate, context);
      claimNames(registered, name, holders);
      return { status: "loaded", ...registered };
    } catch (error) {
      report(failure(candidate, "to load", error));
      return { status: "failed" };
    }
  };

  const candidates = discover(options, report);
  const winners = new Map(candidates.map((candidate) => [candidate.name, candidate]));
  const found: Extension[] = [];
  for (const candidate of candidates) {
    const { name, source, level } = candidate;
    const outcome = winners.get(name) === candidate ? await load(candidate) : {};
    found.push({ name, source, level, status: "replaced", ...nothingRegistered(), ...outcome });
  }
  return { found, diagnostics };
}

/** Takes all of an extension's names, or none. */
function claimNames({ adapters, commands, filters }: Registrations, owner: string, holders: Holders): void {
  const nameOf = ({ name }: { name: string }): string => name;
  const keys = keysOf(adapters.map(nameOf), commands.map(nameOf), Object.keys(filters));
  for (const [index, key] of keys.entries()) {
    if (holders.has(key)) throw new Error(`the ${key} belongs to ${holders.get(key)} already`);
    if (keys.indexOf(key) < index) throw new Error(`it registers the ${key} twice`);
  }
  for (const key of keys) holders.set(key, `the extension "${owner}"`);
}

function keysOf(target: readonly string[], command: readonly string[], filter: readonly string[]): string[] {
  return Object.entries({ target, command, filter }).flatMap(([kind, names]) =>
    names.map((name) => `${kind} "${name}"`),
  );
}
