import { diagnostic, LIMITS, type Report } from "@rolecast/schema";

const CARRIAGE_RETURN = 13;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A source file's text, with LF line endings and no byte-order mark. */
export function decodeText(file: string, content: string | Uint8Array, report: Report): string | undefined {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  if (bytes.length > LIMITS.sourceBytes) {
    const message = "The file is over the limit of 2 MB for a source file.";
    const hint = "Move long text into a skill's supporting files.";
    report(diagnostic("limit-exceeded", { message, hint, at: { file } }));
    return undefined;
  }
  try {
    const text = utf8.decode(bytes);
    return bytes.includes(CARRIAGE_RETURN) ? text.replace(/\r\n?/g, "\n") : text;
  } catch {
    const hint = "Save it as UTF-8. It may be in UTF-16 or a Windows code page now.";
    report(diagnostic("unreadable", { message: "The file is not UTF-8 text.", hint, at: { file } }));
    return undefined;
  }
}
