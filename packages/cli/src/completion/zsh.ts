import { type Flag, type Outline, quote, type Value } from "./outline.js";

export function zsh({ flags, commands }: Outline): string {
  const described = commands.map(({ name, description }) =>
    quote(`${name.replaceAll(":", "\\:")}:${description}`),
  );
  const cases = commands.map(
    ({ name, flags, argument }) =>
      `    ${name}) _arguments ${[...flags.flatMap(specsOf), quote(`*:argument:${actionOf(argument)}`)].join(" \\\n      ")} ;;`,
  );
  return `#compdef rolecast
_rolecast() {
  local context state state_descr line
  local -A opt_args
  local -a subcommands=(
    ${described.join("\n    ")}
  )
  _arguments ${flags.flatMap(specsOf).join(" ")} '1:command:->command' '*::argument:->argument' && return
  [[ $state == command ]] && { _describe command subcommands; return }
  case $words[1] in
${cases.join("\n")}
  esac
}
if [[ $funcstack[1] == _rolecast ]]; then _rolecast "$@"; else compdef _rolecast rolecast; fi
`;
}

function specsOf({ names, description, value }: Flag): string[] {
  const help = description.replace(/[[\]\\]/g, "\\$&");
  return names.map((name) => quote(`${name}[${help}]${value ? `:value:${actionOf(value)}` : ""}`));
}

function actionOf({ words, isPath }: Value): string {
  if (isPath) return "_files";
  // A blank action would show a message, and keep zsh from finishing a flag.
  return words.length > 0 ? `{compset -P "*,"; compadd ${words.join(" ")}}` : "{false}";
}
