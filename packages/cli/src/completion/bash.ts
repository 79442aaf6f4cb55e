import { type Outline, quote, type Value } from "./outline.js";

export function bash(program: Outline): string {
  const names = program.commands.map(({ name }) => name);
  const root = { ...program, name: "", argument: { words: names, isPath: false } };
  return `_rolecast() {
  local line=\${COMP_LINE:0:COMP_POINT} typed word current= previous= command= words= paths=
  # Bash's own words break at a colon, as in agent:create.
  read -ra typed <<< "$line"
  if [[ $line != *[[:space:]] ]]; then
    current=\${typed[\${#typed[@]}-1]}
    unset "typed[\${#typed[@]}-1]"
  fi
  for word in "\${typed[@]:1}"; do
    [[ -z $command && $word != -* && $previous != --cwd ]] && command=$word
    previous=$word
  done
  [[ $current == --*=* ]] && previous=\${current%%=*} current=\${current#*=}
  case "$command $previous $current" in
${[root, ...program.commands].flatMap(casesOf).join("\n")}
  esac
  COMPREPLY=()
  if [[ $paths ]]; then
    compopt -o default 2>/dev/null
    return 0
  fi
  local listed=\${current%"\${current##*,}"}
  COMPREPLY=($(compgen -P "$listed" -W "$words" -- "\${current##*,}"))
  [[ $current == *:* && $COMP_WORDBREAKS == *:* ]] && COMPREPLY=("\${COMPREPLY[@]#"\${current%:*}:"}")
  return 0
}
complete -F _rolecast rolecast
`;
}

function casesOf({ name, flags, argument }: Outline): string[] {
  const offer = (patterns: readonly string[], { words, isPath }: Value): string =>
    `    ${patterns.join("|")}) ${isPath ? "paths=1" : `words=${quote(words.join(" "))}`} ;;`;
  return [
    ...flags.flatMap(({ names, value }) =>
      value
        ? offer(
            names.map((flag) => `'${name} ${flag} '*`),
            value,
          )
        : [],
    ),
    offer([`'${name} '*' -'*`], { words: flags.flatMap(({ names }) => names.slice(-1)), isPath: false }),
    offer([`'${name} '*`], argument),
  ];
}
