import { parse, type Word } from "unbash";

/** A word as the program receives it. A glob stands for any number of paths, none of which starts with `-`. */
export interface Argument {
  value: string;
  isGlob: boolean;
}

/** A value, or the sentence that says why there is none. */
export type OrRefusal<T> = T | string;

const ONE_COMMAND =
  "Run one plain command per call: no pipe, `;`, `&&`, `||`, `&`, subshell, comment or second line.";
// Deep nesting makes parsing slow, and a hook that runs out of time refuses nothing.
const MAX_LENGTH = 8000;
const CONTROL_CHARACTER = /(?!\t)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u;

// Between double quotes, `$` is text only where no name can follow it, as at the end of a regex.
const QUOTED = /\\.|'[^']*'|"(?:[^"\\$`]|\\.|\$(?=["|)\\]))*"/gu;
// `@{1}` is git's, and no shell expands it. Braces of any other kind are left out.
const UNQUOTED = /^(?:@\{\w+\}|[\w@%+=:,./^~*?[\]\p{L}\p{M}\p{N}-])*$/u;
// `~` is a home folder; in zsh, `=ls` is a program's path, and `^a` can be every file but `a`.
const EXPANDING_START = /^[~=^]|[=:]~/;
const WILDCARD = /[*?[]/;

/** The words of `source`, if it is one simple command and nothing else. */
export function splitWords(source: string): OrRefusal<Word[]> {
  if (source.length > MAX_LENGTH) return `Keep the command within ${MAX_LENGTH} characters.`;
  const line = source.endsWith("\n") ? source.slice(0, -1) : source;
  if (line.includes("\n")) return ONE_COMMAND;
  if (CONTROL_CHARACTER.test(line)) return "Remove the control character from the command.";

  const script = parse(line);
  if (script.errors?.length) return "The command does not parse. Check its quotes and brackets.";
  const command = script.commands[0]?.command;
  if (command?.type !== "Command") return ONE_COMMAND;
  if (command.redirects.length > 0) {
    return "Remove the redirection (`>`, `<`, `<<`, `2>&1`): output and errors come back to you anyway.";
  }

  const words = [...command.prefix, command.name, ...command.suffix];
  if (!words.every((word) => word?.type === "Word")) return "Run the command without setting a variable.";

  // The parser is tolerant, so nothing counts as understood unless the words account for the whole line.
  let end = 0;
  for (const word of words) {
    if (!(end === 0 ? /^[ \t]*$/ : /^[ \t]+$/).test(line.slice(end, word.pos))) return ONE_COMMAND;
    end = word.pos + word.text.length;
  }
  return /^[ \t]*$/.test(line.slice(end)) ? words : ONE_COMMAND;
}

/** What the program is started with, its name first, if bash, zsh and sh would all agree on that. */
export function readCommand(source: string): OrRefusal<[Argument, ...Argument[]]> {
  const words = splitWords(source);
  if (typeof words === "string") return words;

  const read: Argument[] = [];
  for (const word of words) {
    const argument = readWord(word);
    if (typeof argument === "string") return argument;
    read.push(argument);
  }
  const [name, ...args] = read;
  return name && !name.isGlob ? [name, ...args] : "Write the name of the command in full.";
}

function readWord({ text, value }: Word): OrRefusal<Argument> {
  // Quoted text becomes a plain letter, which leaves only what the shell itself acts on.
  const shape = text.replace(QUOTED, (quoted) => (quoted === "''" || quoted === '""' ? "" : "q"));
  if (/[$`]/.test(shape)) {
    return `The shell would substitute part of ${text}. Write the value out, or put it in single quotes.`;
  }
  if (text !== "!" && (!UNQUOTED.test(shape) || EXPANDING_START.test(shape))) {
    return `A shell may expand ${text}. Write it out in full, or put it in single quotes.`;
  }
  const isGlob = WILDCARD.test(shape);
  if (isGlob && /^[-+*?[]/.test(value)) {
    return `${text} could expand into a flag. Put it in single quotes, or start it with ./ if it means files.`;
  }
  return { value, isGlob };
}
