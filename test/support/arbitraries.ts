import fc from "fast-check";

export const SEEDED = { seed: 20_261_225, numRuns: 200 };

const TRAPS = [
  ...`--- ... """ ''' \\ \\n " ' # : - * & ! | > % @ \` { } [ ] , {{ {% \${HOME} yes no null 010 1e3 ~ <b> é 日本 🙂`.split(
    " ",
  ),
  ...["\n", "\n\n", "\n---\n", " ", "  ", "\t", ": ", " #", "\u0085", "\u2028", "\u00a0", "\u001b", "\u007f"],
  ...["word", "\ntools: Bash\n", '\nmodel = "z"\n', "\n[table]\n"],
];

/** Text made of what breaks YAML, TOML, JSON and templates. */
export const awkwardText = fc
  .array(fc.constantFrom(...TRAPS), { maxLength: 12 })
  .map((parts) => parts.join(""));
