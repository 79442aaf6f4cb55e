/** The portable names, each with all that it gives. They are the only built-in names that are written. */
export const GROUPS = {
  read: ["Read", "NotebookRead"],
  search: ["Grep", "Glob", "LS"],
  edit: ["Write", "Edit", "MultiEdit", "NotebookEdit"],
  execute: ["Bash", "PowerShell"],
  web: ["WebFetch", "WebSearch"],
  agent: ["Agent"],
  todo: ["TodoWrite"],
} as const;

/** What an id is worth. A reader errs toward less, and a report toward more. */
export interface Meaning {
  atLeast: readonly string[];
  atMost: readonly string[];
}

type Row = [ids: string, atLeast: readonly string[], atMost?: readonly string[]];

const { read, search, edit, execute, web, agent, todo } = GROUPS;

/** The groups, and VS Code's other tool sets. `<set>/<tool>` is a built-in tool, and never an MCP server's. */
const SETS: readonly Row[] = [
  ["read", ["Read"], read],
  ["search", ["Grep", "Glob"], search],
  ["edit", ["Write", "Edit"], edit],
  ["execute runCommands", ["Bash"], execute],
  ["web", web],
  ["agent", agent],
  ["todo", todo],
  // These run code, but are not a shell.
  ["vscode new runTasks runNotebooks notebook", [], execute],
  ["browser", [], web],
];

/** GitHub's other spellings of the groups, which give the whole group. */
const SPELLINGS: readonly Row[] = [
  ["NotebookRead", ["NotebookRead"], read],
  ["Grep", ["Grep"], search],
  ["Glob", ["Glob"], search],
  ["Write", ["Write"], edit],
  ["MultiEdit", ["Edit"], edit],
  ["NotebookEdit", ["NotebookEdit"], edit],
  ["shell Bash powershell", ["Bash"], execute],
  ["WebFetch", ["WebFetch"], web],
  ["WebSearch", ["WebSearch"], web],
  ["custom-agent Task", agent],
  ["TodoWrite", todo],
];

/** Single tools of VS Code and the CLI. VS Code moves them between sets, so they go by their last part. */
const TOOLS: readonly Row[] = [
  ["readFile view", ["Read"]],
  // It finds code anywhere in the workspace, and returns its text.
  ["codebase", ["Read", "Grep", "Glob"]],
  ["textSearch", ["Grep"]],
  ["fileSearch findFiles listDirectory", ["Glob"]],
  ["editFiles", ["Edit"], edit],
  ["createFile create", ["Write"]],
  ["editNotebook", ["NotebookEdit"]],
  ["runInTerminal", ["Bash"], execute],
  ["fetch web_fetch", ["WebFetch"]],
  ["web_search", ["WebSearch"]],
  ["runSubagent", agent],
  ["todos", todo],
  ["askQuestions", ["AskUserQuestion"]],
  ["changes searchResults selection viewImage", [], ["Read"]],
  ["getNotebookSummary readNotebookCellOutput readCellOutput", [], ["NotebookRead"]],
  ["problems usages", [], ["LSP"]],
  ["findTestFiles", [], ["Glob"]],
  ["createDirectory createJupyterNotebook newJupyterNotebook newWorkspace", [], ["Write"]],
  ["runTests runTask createAndRunTask runCell runNotebookCell", [], execute],
  ["runCommand runVscodeCommand installExtension", [], execute],
  ["githubRepo githubTextSearch", [], ["WebSearch"]],
  ["openSimpleBrowser", [], ["WebFetch"]],
  ["getTerminalOutput getTaskOutput terminalLastCommand terminalSelection testFailure", [], []],
  ["extensions vscodeAPI getProjectSetupInfo memory", [], []],
];

function byId(rows: readonly Row[]): ReadonlyMap<string, Meaning> {
  return new Map(
    rows.flatMap(([ids, atLeast, atMost = atLeast]) =>
      ids.split(" ").map((id) => [id.toLowerCase(), { atLeast, atMost }] as const),
    ),
  );
}

const SET_MEANINGS = byId(SETS);
const TOOL_MEANINGS = byId(TOOLS);
const MEANINGS = byId([...SETS, ...SPELLINGS, ...TOOLS]);

/** Nothing for an id that is not one of Copilot's own. */
export function builtInMeaning(id: string): Meaning | undefined {
  const [first = "", tool] = id.toLowerCase().split("/");
  if (tool === undefined) return MEANINGS.get(first);
  const set = SET_MEANINGS.get(first);
  return set && (TOOL_MEANINGS.get(tool) ?? { atLeast: [], atMost: set.atMost });
}
