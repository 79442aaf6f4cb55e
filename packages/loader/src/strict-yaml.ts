import { LIMITS } from "@rolecast/schema";
import { type Document, isPair, parseDocument, visit } from "yaml";

export interface YamlFault {
  code: "invalid-syntax" | "duplicate-key" | "limit-exceeded";
  message: string;
  hint: string;
  offset: number;
}

export type YamlResult = { value: unknown; faults?: undefined } | { faults: YamlFault[] };

const HINTS: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  DUPLICATE_KEY: "Keep one of them, or merge the two.",
  MULTIPLE_DOCS: "Keep one document to a file.",
};
const GENERAL_HINT = 'Close every quote and bracket, check the indentation, and quote text that holds ": ".';

export function parseStrictYaml(yaml: string): YamlResult {
  const document = parseDocument(withPlainSpaces(yaml), {
    merge: true,
    prettyErrors: false,
    logLevel: "silent",
  });
  // An unknown tag is only a warning to the parser, which then drops the word.
  const errors = [
    ...document.errors,
    ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED"),
  ];
  const [first] = errors;
  if (first) {
    // What follows the first syntax error is mostly its echo.
    const faults = errors.filter((error) => error === first || error.code === "DUPLICATE_KEY");
    return {
      faults: faults.map(({ code, message, pos }) => ({
        code: code === "DUPLICATE_KEY" ? "duplicate-key" : "invalid-syntax",
        message: code === "DUPLICATE_KEY" ? "This key is given twice." : `Invalid YAML: ${message}.`,
        hint: HINTS[code] ?? GENERAL_HINT,
        offset: Math.min(pos[0], yaml.trimEnd().length),
      })),
    };
  }
  try {
    keepNumbersAsTyped(document);
    const value: unknown = document.toJS({ maxAliasCount: LIMITS.yamlAliases });
    // The parser lets an alias contain itself; this throws on one.
    if (yaml.includes("&")) JSON.stringify(value);
    return { value };
  } catch (error) {
    return { faults: [aliasFault(error as Error, yaml)] };
  }
}

/** Keys that were copied from a web page have no-break spaces, which YAML takes for letters. Blocks of text keep theirs. */
function withPlainSpaces(yaml: string): string {
  if (/: [|>][+-]?$/m.test(yaml)) return yaml;
  return yaml.replace(/(?<=^|\n)[ \u00a0]*(?:-[ \u00a0]+)?[\w-]+:\u00a0*/g, (key) =>
    key.replaceAll("\u00a0", " "),
  );
}

const TEXT_KEYS = /^(name|id|title|description|version|variables|models?)$/i;

/** `version: 1.10` and `zip: 01234` are text, and would lose a digit as numbers. */
function keepNumbersAsTyped(document: Document): void {
  visit(document, {
    Scalar(_, scalar, path) {
      if (typeof scalar.value !== "number") return;
      if (path.some((step) => isPair(step) && TEXT_KEYS.test(String(step.key)))) scalar.value = scalar.source;
    },
  });
}

function aliasFault({ message }: Error, yaml: string): YamlFault {
  const offset = Math.max(0, yaml.search(/(?<=[\s[,])\*/));
  if (/alias count|circular|string length/i.test(message)) {
    return {
      code: "limit-exceeded",
      message: `YAML aliases here expand past the limit of ${LIMITS.yamlAliases}, or without end.`,
      hint: "Write the values out, or share them with `extends`.",
      offset,
    };
  }
  const hint = "Quote a value that starts with *.";
  return { code: "invalid-syntax", message: `Invalid YAML: ${message}.`, hint, offset };
}
