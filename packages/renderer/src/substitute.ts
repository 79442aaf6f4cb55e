export interface SubstituteOptions {
  /** The arguments as they were typed, in one string. */
  args?: string;
  variables?: Readonly<Record<string, string>>;
  /** What becomes of a `${…}` that has no value. Default: `empty`, as in clawft. */
  missing?: "empty" | "keep";
  /** Leaves a `${…}` inside the arguments as it was typed, which clawft does not. */
  verbatim?: boolean | undefined;
}

const POSITION = /^\+?[0-9]+$/;

/**
 * Fills in `$ARGUMENTS`, and then `${1}` and `${name}`. The second pass also reads what the first put in,
 * but never its own output.
 */
export function substitute(template: string, options: SubstituteOptions = {}): string {
  const { args = "", variables = {}, missing = "empty" } = options;
  // Not `\s`, which takes U+FEFF for a space, and U+0085 for none.
  const words = args.split(/\p{White_Space}+/u).filter(Boolean);
  const lookUp = (key: string): string | undefined => {
    if (POSITION.test(key)) return words[Number(key) - 1];
    return Object.hasOwn(variables, key) ? variables[key] : undefined;
  };
  const fill = (written: string, key: string): string => lookUp(key) ?? (missing === "keep" ? written : "");
  const fillKeys = (text: string): string => {
    // Nothing after the last brace can be a key, and searching there would take quadratic time.
    const end = text.lastIndexOf("}") + 1;
    return text.slice(0, end).replace(/\$\{([^}]*)\}/g, fill) + text.slice(end);
  };
  const pieces = template.split("$ARGUMENTS");
  return options.verbatim ? pieces.map(fillKeys).join(args) : fillKeys(pieces.join(args));
}
