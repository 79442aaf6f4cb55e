import { hasFrontmatter, parseMarkdown } from "@rolecast/loader";
import { type ConfigFields, diagnostic, normaliseKey, type Origin, type Report } from "@rolecast/schema";

/** Reads a host's own agent files. */
export interface Reader {
  /** The folders of a project in which the host finds agents. */
  folders: readonly string[];
  skillFolders?: readonly string[];
  /** A file that must exist for the folders to be this host's, such as a plugin's manifest. */
  marker?: string;
  /** Which files of those folders define an agent, by their path below the folder. */
  files: RegExp;
  /** Project files whose text `read` and `readProject` need. */
  needs?: readonly string[];
  /** Gives nothing for a file that is no agent or cannot be read, once it has reported why. */
  read(file: HostFile, context: ReadContext): ReadAgent | undefined;
  /** What the host's project says about itself, as keys of `config.yaml`. */
  readProject?(context: ReadContext): ConfigFields;
}

export interface HostFile {
  /** What messages call it. */
  file: string;
  /** From the host's project root. */
  path: string;
  text: string;
}

export interface ReadContext {
  /** Those of `Reader.needs` that exist, by path. */
  files: Readonly<Record<string, HostFile>>;
  report: Report;
}

export interface ReadAgent {
  /** What it means on every host, as keys of an agent source: `name`, `description`, `tools` and so on. */
  fields: Record<string, unknown>;
  /** What is kept for this host alone. Keys that are not in `Adapter.keys` go under `extra`, with a warning. */
  keys: Record<string, unknown>;
  prompt: string;
  origin: Origin;
}

/** A Markdown agent file with all its frontmatter in `keys`, for a reader to sort. */
export function readMarkdown({ file, path, text }: HostFile, report: Report): ReadAgent | undefined {
  const isMarked = hasFrontmatter(text);
  const document = isMarked ? parseMarkdown(file, text, report) : undefined;
  if (!isMarked || (document && /(^|\/)readme\.md$/i.test(path) && !document.data.description)) {
    const message = isMarked
      ? "A README is not an agent."
      : "This file has no frontmatter, so it is not an agent.";
    report(
      diagnostic("not-an-agent", {
        message,
        hint: "If it is one, give it a name and a description.",
        at: { file },
      }),
    );
    return undefined;
  }
  return document && { fields: {}, keys: document.data, prompt: document.body, origin: document.origin };
}

/** Moves the keys that mean the same on every host to `fields`, however they are spelled. */
export function withFields(agent: ReadAgent, portable: readonly string[]): ReadAgent {
  const entries = Object.entries(agent.keys);
  const isPortable = ([key]: [string, unknown]): boolean => portable.includes(normaliseKey(key));
  return {
    ...agent,
    fields: { ...Object.fromEntries(entries.filter(isPortable)), ...agent.fields },
    keys: Object.fromEntries(entries.filter((entry) => !isPortable(entry))),
  };
}
