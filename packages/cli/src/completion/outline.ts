import type { Argument, Command, Option } from "commander";

/** What may be typed for a flag or an argument: some words, a path, or free text when it is neither. */
export interface Value {
  words: readonly string[];
  isPath: boolean;
}

export interface Flag {
  names: string[];
  description: string;
  value: Value | undefined;
}

/** All that a shell needs to know of a command. */
export interface Outline {
  name: string;
  description: string;
  flags: Flag[];
  argument: Value;
  commands: Outline[];
}

const PATH = /[<[](path|dir|file)/;
const HOST_FLAGS = ["target", "to", "from"];

export function outlineOf(command: Command, hosts: readonly string[]): Outline {
  const help = command.createHelp();
  const flagOf = (option: Option): Flag => ({
    names: [option.short, option.long].flatMap((name) => name ?? []),
    description: option.description,
    value: option.required
      ? {
          words: option.argChoices ?? (HOST_FLAGS.includes(option.name()) ? hosts : []),
          isPath: PATH.test(option.flags),
        }
      : undefined,
  });
  const first: Argument | undefined = command.registeredArguments[0];
  return {
    name: command.name(),
    description: command.description(),
    flags: [...help.visibleOptions(command), ...(command.parent?.options ?? [])].map(flagOf),
    argument: { words: first?.argChoices ?? [], isPath: PATH.test(`<${first?.name()}>`) },
    commands: help.visibleCommands(command).map((child) => outlineOf(child, hosts)),
  };
}

/** One word in bash or zsh. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
