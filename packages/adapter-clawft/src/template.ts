export type Variables = Readonly<Record<string, string>>;

/** clawft replaces all from `${` to the next `}`, with nothing when that names no argument or variable. */
const PLACEHOLDER = /\$\{([^}]*)\}/g;
const POSITION = /^\+?0*[1-9]\d{0,18}$/;
/** It does not scan what it has put out, so an empty placeholder between `$` and `{` protects them. */
const PROTECTED_OPENING = "$${}{";

function isFilled(key: string, variables: Variables): boolean {
  return POSITION.test(key) || Object.hasOwn(variables, key);
}

/** Replaces placeholders in linear time, however many `${` are never closed. */
function replacePlaceholders(
  text: string,
  replace: (written: string, key: string, at: number) => string,
): string {
  const end = text.lastIndexOf("}") + 1;
  return text.slice(0, end).replace(PLACEHOLDER, replace) + text.slice(end);
}

/** A template that clawft renders to `prompt`, with only arguments and `variables` filled in. */
export function protect(prompt: string, variables: Variables): string {
  return replacePlaceholders(prompt, (written, key) => {
    if (isFilled(key, variables)) return written;
    // The innermost may be real, as in `${DIR:-${1}}`.
    const last = written.lastIndexOf("${");
    const end = isFilled(written.slice(last + 2, -1), variables) ? last : written.length;
    return written.slice(0, end).replaceAll("${", () => PROTECTED_OPENING) + written.slice(end);
  });
}

export interface ReadTemplate {
  prompt: string;
  /** Those that a build can fill in for every host. */
  portable: Variables;
  /** Those that clawft must go on filling in itself, to give the same text. */
  own: Variables;
  /** Placeholders that name nothing. They are empty in `own`. */
  undeclared: string[];
}

/** Undoes `protect`, and sorts the variables so that clawft renders the same after the next build. */
export function readTemplate(template: string, declared: Variables): ReadTemplate {
  const isProtection = (written: string, at: number): boolean =>
    template[at - 1] === "$" && template[at + written.length] === "{";
  const used = new Set<string>();
  replacePlaceholders(template, (written, key, at) => {
    if (!isProtection(written, at)) used.add(key);
    return written;
  });
  const prompt = replacePlaceholders(template, (written, key, at) => {
    if (isFilled(key, declared) || !isProtection(written, at)) return written;
    const start = at + written.length + 1;
    const shielded = template.slice(start, template.indexOf("}", start));
    if (!isFilled(shielded, declared) && !used.has(shielded)) return "";
    used.add(key);
    return written;
  });

  const undeclared = [...used].filter((key) => !isFilled(key, declared));
  // clawft never scans a value, as it would once a build had put the value in the prompt.
  const hasComputedKeys = [...used].some((key) => key.includes("$"));
  const isPortable = ([name, value]: [string, string]): boolean =>
    !hasComputedKeys && /^[A-Za-z_][\w.-]*$/.test(name) && !/\$(\{|ARGUMENTS|$)/.test(value);
  const entries = Object.entries(declared);
  return {
    prompt,
    portable: Object.fromEntries(entries.filter(isPortable)),
    own: Object.fromEntries([
      ...entries.filter((one) => !isPortable(one)),
      ...undeclared.map((key) => [key, ""]),
    ]),
    undeclared,
  };
}
