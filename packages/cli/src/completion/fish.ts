import type { Flag, Outline, Value } from "./outline.js";

export function fish({ flags, commands }: Outline): string {
  const when = (condition: string): string => `complete -c rolecast -n ${quote(condition)}`;
  const seen = "__fish_seen_subcommand_from";
  const atStart = when(`not ${seen} ${commands.map(({ name }) => name).join(" ")}`);
  const lines = [
    "complete -c rolecast -f",
    ...flags.map((flag) => `${atStart} ${specOf(flag)}`),
    ...commands.flatMap(({ name, description, flags, argument }) => [
      `${atStart} -a ${name} -d ${quote(description)}`,
      `${when(`${seen} ${name}`)} ${offerOf(argument)}`,
      ...flags.map((flag) => `${when(`${seen} ${name}`)} ${specOf(flag)}`),
    ]),
  ];
  return `${lines.join("\n")}\n`;
}

function specOf({ names, description, value }: Flag): string {
  const switches = names.map((name) =>
    name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`,
  );
  return [...switches, ...(value ? ["-r", offerOf(value)] : []), "-d", quote(description)].join(" ");
}

function offerOf({ words, isPath }: Value): string {
  if (isPath) return "-F";
  return words.length > 0 ? `-f -a ${quote(words.join(" "))}` : "-f";
}

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
