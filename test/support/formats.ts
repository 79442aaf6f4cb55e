import { parse } from "yaml";

/** Reads a generated Markdown file as Claude Code does, for which any `---` ends the frontmatter. */
export function frontmatterOf(text) {
  const end = text.indexOf("---", 3);
  return { keys: parse(text.slice(3, end)), body: text.slice(end + 3).trim() };
}

/** Reads one key of a TOML file as DSCC does: line by line, with no unescaping. */
export function scanLikeDscc(text, key) {
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    const value = line.startsWith(`${key} =`) ? line.slice(key.length + 2).trim() : "";
    if (value.length > 2 && value.startsWith('"') && value.endsWith('"')) return value.slice(1, -1);
  }
  return undefined;
}
