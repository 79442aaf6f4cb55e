import { type Paint, plural, printable, type Style } from "./text.js";

const MOST_LINES = 40;
const STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };
const HEADER_LINES = 2;

/** The gutter keeps a line of a file from passing for a command to a CI runner. */
export function formatDiff(diff: string, paint: Paint, verbose: boolean): string[] {
  const lines = diff.replace(/\n$/, "").split("\n");
  const shown = (verbose ? lines : lines.slice(0, MOST_LINES)).map((line, index) => {
    const style = index < HEADER_LINES ? "bold" : STYLES[line.charAt(0)];
    const text = line.split("\t").map(printable).join("\t");
    return `  ${paint("dim", "|")} ${style ? paint(style, text) : text}`;
  });
  const rest = lines.length - shown.length;
  return rest > 0
    ? [...shown, paint("dim", `  ${plural(rest, "more line")}; --verbose shows them all.`)]
    : shown;
}
