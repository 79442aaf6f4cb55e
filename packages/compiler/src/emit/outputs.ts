import type { OutputContent } from "@rolecast/plugin-kit";
import { diagnostic, type FileContent, findPathFault, type Origin, type Report } from "@rolecast/schema";
import { owns, sharedFormatOf, type Target } from "./targets.js";

export interface OutputFile extends OutputContent {
  /** Encoded at once: thousands of long strings that live on cost twice the memory, and slow the collector. */
  content: Buffer;
  isText: boolean;
  /** More than one, when targets share a folder. */
  targets: string[];
  /** The agent that it belongs to. */
  agent?: string | undefined;
}

export interface Owner {
  agent?: string;
  origin?: Origin;
}

/** The files of all targets, by path from the project root. */
export class OutputSet {
  readonly #files = new Map<string, { file: OutputFile; origin: Origin | undefined }>();

  constructor(private readonly report: Report) {}

  get files(): OutputFile[] {
    return [...this.#files.values()].map(({ file }) => file);
  }

  add(
    target: Target,
    { path: relative, content, executable, entry }: OutputContent,
    { agent, origin }: Owner = {},
  ): void {
    const { name } = target.adapter;
    const path = target.out === "." ? relative : `${target.out}/${relative}`;
    const fault =
      findPathFault(path) ??
      ((entry === undefined ? owns(target, path) : sharedFormatOf(target, path))
        ? undefined
        : "it is outside that target's folders");
    if (fault) {
      const message = `${name} cannot write "${path}": ${fault}.`;
      this.report(diagnostic("unsafe-path", { message, hint: "Rename what it is made from.", at: origin }));
      return;
    }
    // Two paths that differ only by case are one file on macOS and Windows.
    const key = path.normalize("NFC").toLowerCase() + (entry ?? "");
    const earlier = this.#files.get(key);
    if (!earlier) {
      this.#files.set(key, {
        file: {
          path,
          content: Buffer.from(content),
          isText: typeof content === "string",
          executable,
          entry,
          targets: [name],
          agent,
        },
        origin,
      });
    } else if (earlier.file.path === path && isSameContent(earlier.file.content, content)) {
      if (!earlier.file.targets.includes(name)) earlier.file.targets.push(name);
    } else {
      const makers = [earlier.origin?.file ?? earlier.file.targets[0], origin?.file ?? name];
      const message = `${makers.join(" and ")} would both write ${path}.`;
      const hint = "Rename one. Names that differ only by case or punctuation share a file.";
      this.report(diagnostic("path-collision", { message, hint, at: origin }));
    }
  }
}

export function isSameContent(a: FileContent["content"], b: FileContent["content"]): boolean {
  return a === b || Buffer.from(a).equals(Buffer.from(b));
}
