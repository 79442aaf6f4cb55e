import { hasFrontmatter } from "@rolecast/loader";
import { fileOrigin, type Report } from "@rolecast/schema";
import { readMarkdown } from "./read-helpers.js";
import type { HostFile, ReadAgent } from "./reader.js";

/** `readMarkdown` for a host on which frontmatter is optional: a file without any is all prompt. */
export function readPrompt(file: HostFile, report: Report): ReadAgent | undefined {
  const isBare = !hasFrontmatter(file.text) && !!file.text.trim() && !/(^|\/)readme\.md$/i.test(file.path);
  return isBare
    ? { fields: {}, keys: {}, prompt: file.text, origin: fileOrigin(file.file) }
    : readMarkdown(file, report);
}
