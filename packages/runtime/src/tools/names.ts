/** DeepAgents' tools, and what an agent's `tools` call each. */
export const BUILT_IN_TOOLS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    read_file: ["Read"],
    ls: ["Glob", "LS"],
    glob: ["Glob"],
    grep: ["Grep"],
    write_file: ["Write"],
    edit_file: ["Edit"],
    execute: ["Bash"],
    task: ["Agent"],
  }),
);

/** What an agent's `tools` call this tool. An extension's `WebFetch` is the `WebFetch` that agents ask for. */
export function namesFor(tool: string): readonly string[] {
  return BUILT_IN_TOOLS.get(tool) ?? [tool];
}
