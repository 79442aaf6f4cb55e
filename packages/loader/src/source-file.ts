import type { FileContent, PromptPart, Report } from "@rolecast/schema";
import { decodeText } from "./text.js";

export interface SourceFile extends FileContent {
  /** What messages and generated files call it. Never an absolute path of this machine. */
  file: string;
}

/** The files below `folder`, with paths that are relative to it. */
export function filesBelow(files: readonly SourceFile[], folder: string): SourceFile[] {
  const prefix = `${folder.toLowerCase()}/`;
  return files
    .filter(({ path }) => path.toLowerCase().startsWith(prefix))
    .map((file) => ({ ...file, path: file.path.slice(prefix.length) }));
}

/** A whole file as prompt text. Only its name makes it a template. */
export function textPart({ file, path, content }: SourceFile, report: Report): PromptPart | undefined {
  const text = decodeText(file, content, report);
  const kind = /\.liquid$/i.test(path) ? "liquid" : "literal";
  return text === undefined ? undefined : { kind, text, file, line: 1 };
}
