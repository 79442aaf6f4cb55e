import type { Adapter, EmitContext, Explanation } from "@rolecast/plugin-kit";
import type { UserWorkspace } from "./user-workspace.js";

type Files = EmitContext["files"];

/** The same adapter, with every path that it reads or writes moved to the user's folders. */
export function forUser(adapter: Adapter, workspace: UserWorkspace): Adapter {
  const { folders, needs = [], shared = {}, userFolders } = adapter;
  if (!userFolders) return adapter;
  const moves = Object.entries(userFolders).map(([from, to]) => ({ from, to: workspace.choose(to) }));
  // A path with no counterpart stays as it is, and the workspace then neither reads nor writes it.
  const move = (path: string): string => {
    const found = moves.find(({ from }) => `${path}/`.startsWith(`${from}/`));
    return found?.to ? found.to + path.slice(found.from.length) : path;
  };
  const moveFile = <File extends { path: string }>(file: File): File => ({ ...file, path: move(file.path) });
  // An adapter may keep what it has worked out for as long as it is handed the same `files`.
  const seen = new WeakMap<Files, Files>();
  const byProjectPath = (moved: Files): Files => {
    const texts = needs.map((path) => [path, moved[move(path)]]).filter(([, text]) => text !== undefined);
    const files: Files = seen.get(moved) ?? Object.fromEntries(texts);
    seen.set(moved, files);
    return files;
  };
  const moveBack = <Context extends EmitContext>(context: Context): Context => ({
    ...context,
    files: byProjectPath(context.files),
    report: (found) =>
      context.report(found.file && needs.includes(found.file) ? { ...found, file: move(found.file) } : found),
  });
  const skills = folders.skills && move(folders.skills);
  return {
    ...adapter,
    folders: {
      agents: move(folders.agents),
      ...(skills && { skills }),
      other: folders.other?.map(move) ?? [],
    },
    // These agents run in any folder, and a host's tools need not understand `~`.
    ...(skills && { skillsInPrompt: workspace.expand(skills) ?? skills }),
    needs: needs.map(move),
    shared: Object.fromEntries(Object.entries(shared).map(([path, format]) => [move(path), format])),
    emit(agent, context) {
      const emission = adapter.emit(agent, moveBack(context));
      if ("skip" in emission) return emission;
      const { files, ifWidened } = emission;
      return { ...emission, files: files.map(moveFile), ifWidened: ifWidened && withoutGuards(ifWidened) };
    },
    finish: (agents, context) => adapter.finish?.(agents, moveBack(context)).map(moveFile) ?? [],
  };
}

/** The key alone would do nothing here. */
function withoutGuards({ cause, remedy }: Explanation): Explanation {
  return { cause, remedy: remedy.replace("Set `guards: true`", "Build it in a project with `guards: true`") };
}
