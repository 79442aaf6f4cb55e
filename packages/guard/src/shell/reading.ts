import { refuseFind } from "./find.js";
import { type FlagList, readFlags } from "./flags.js";
import { refuseSed } from "./sed.js";
import { readCommand } from "./words.js";

const HEAD_AND_TAIL = "-NUMBER -n= -c= -q -v --lines= --bytes= --quiet --verbose";
const SEARCH = `-e= -f= -m= -A= -B= -C= -F -H -P -a -b -c -i -l -n -o -q -s -v -w -x --regexp= --file=
  --max-count= --after-context= --before-context= --context= --fixed-strings --with-filename --no-filename
  --text --count --ignore-case --files-with-matches --files-without-match --line-number --only-matching
  --quiet --no-messages --invert-match --word-regexp --line-regexp --null --color=?`;

// git is absent because even `git status` runs programs that the repository's config names.
const READERS = new Map<string, FlagList>(
  Object.entries({
    basename: "-a -s=",
    cat: "-A -E -T -b -e -n -s -t -v --number --number-nonblank --show-all --squeeze-blank",
    cmp: "-b -l -s",
    cut: "-b= -c= -d= -f= -s --bytes= --characters= --delimiter= --fields=",
    diff: "-B -N -U= -a -b -c -i -q -r -s -u -w -x= -y --brief --exclude= --recursive --unified=?",
    dirname: "-z",
    du: "-a -c -d= -h -k -m -s --max-depth= --summarize",
    grep: `${SEARCH} -NUMBER -E -G -I -L -R -h -r --extended-regexp --perl-regexp --recursive --include=
      --exclude= --exclude-dir= --binary-files=`,
    head: HEAD_AND_TAIL,
    ls: `-1 -A -F -L -R -S -a -d -h -i -l -n -p -r -s -t --all --almost-all --recursive --human-readable
      --group-directories-first --color=?`,
    nl: "-b= -i= -n= -s= -v= -w= --body-numbering=",
    pwd: "-L -P",
    readlink: "-e -f -n",
    realpath: "-e -m -s --relative-to=",
    rg: `${SEARCH} -0 -I -L -M= -N -S -T= -U -g= -r= -t= -u --files --glob= --iglob= --type= --type-not=
      --type-list --hidden --follow --no-ignore --no-ignore-vcs --no-config --smart-case --case-sensitive
      --multiline --multiline-dotall --pcre2 --heading --no-heading --no-line-number --column --count-matches
      --json --vimgrep --stats --trim --replace= --sort= --max-depth= --max-columns= --max-filesize=`,
    stat: "-L -c= -f -t -x --format= --printf=",
    tail: HEAD_AND_TAIL,
    wc: "-L -c -l -m -w --bytes --chars --lines --words",
  }),
);

/** Why `command` is not one plain reading command, in words for the model; `undefined` if it is one. */
export function refuseUnlessReading(command: string): string | undefined {
  const words = readCommand(command);
  if (typeof words === "string") return words;

  const [{ value: name }, ...args] = words;
  if (name === "find") return refuseFind(args);
  if (name === "sed") return refuseSed(args);

  const flags = READERS.get(name);
  if (flags === undefined) {
    const names = [...READERS.keys(), "find", "sed"].sort().join(", ");
    return `This agent may only read, so it may not run ${name}. Use one of: ${names}.`;
  }
  const items = readFlags(name, args, flags);
  return typeof items === "string" ? items : undefined;
}
