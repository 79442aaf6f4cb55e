/** Gemini CLI fills these into a prompt. Any other `${word}` stops the agent, and there is no escape. */
export const HOST_VARIABLES: readonly string[] = ["query", "cliVersion", "activeModel", "today"];

const FENCE_OR_VARIABLE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*(\w*)|\$\{(\w+)\}/gm;
const REWORDED = /\$\{(\w+)(?::-| )\}/g;
const SHELL_LANGUAGE = /^((ba|z|k)?sh|shell|console|dockerfile)$/i;
const EXPRESSION_LANGUAGE = /^([cm]?[jt]sx?|javascript|typescript|vue|svelte|kotlin|groovy|scala|dart|hcl)$/i;
const RECORD = "Reworded so that Gemini CLI does not fill them in:";

export interface Rewording {
  text: string;
  /** The new spelling of each `${word}`, once. */
  spellings: string[];
}

/** Respells each `${word}` but the `kept` ones: `${HOME:-}` is the same to a shell, `${name }` to JavaScript. */
export function reword(prompt: string, kept: readonly string[]): Rewording {
  const spellings = new Set<string>();
  let language = "";
  const text = prompt.replace(FENCE_OR_VARIABLE, (written, fence?: string, name?: string) => {
    language = fence ?? language;
    if (name === undefined || kept.includes(name)) return written;
    const isShell =
      SHELL_LANGUAGE.test(language) || !(EXPRESSION_LANGUAGE.test(language) || /[a-z]/.test(name));
    const spelling = `\${${name}${isShell ? ":-" : " "}}`;
    spellings.add(spelling);
    return spelling;
  });
  return { text, spellings: [...spellings] };
}

/** A comment for the frontmatter, by which `restore` tells our spellings from the author's. */
export function recordOf({ spellings }: Rewording): string {
  return `${RECORD} ${spellings.join(", ")}`;
}

/** The prompt of a file as it was before `reword`. */
export function restore(prompt: string, fileText: string): string {
  const record = fileText.split("\n", 3).find((line) => line.startsWith(`# ${RECORD}`));
  const spellings = new Set(record?.match(REWORDED));
  return prompt.replace(REWORDED, (written, name) => (spellings.has(written) ? `\${${name}}` : written));
}

export function variablesIn(prompt: string): string[] {
  return [...new Set(prompt.match(/(?<=\$\{)\w+(?=\})/g))];
}
