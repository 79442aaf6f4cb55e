import { type Diagnostic, diagnostic, type FileContent } from "@rolecast/schema";
import { compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { registeredLayers } from "./extensions/registered.js";
import { type AgentReport, createCollector } from "./result.js";
import { CONFIG_NAME, generatedNotice, loadLevel } from "./sources/sources.js";

export interface CompileOptions extends TargetChoice {
  /** The files of a `.rolecast/` folder by their path in it, such as `agents/reviewer.md` or `config.yaml`. */
  sources: Readonly<Record<string, string | Uint8Array>>;
  /** Project files that adapters take into account, such as `opencode.json`. */
  projectFiles?: Readonly<Record<string, string>>;
}

export interface CompileResult {
  /** The files of every agent that has no error. */
  files: (FileContent & { target: string })[];
  agents: AgentReport[];
  diagnostics: Diagnostic[];
}

/** Compiles sources that are held in memory, with no disk. Unless targets are named, it builds for every adapter. */
export async function compile(options: CompileOptions): Promise<CompileResult> {
  const { diagnostics, report } = createCollector();
  const sourceFiles = Object.entries(options.sources).map(([path, content]) => ({
    path,
    file: path,
    content,
  }));
  const configFile = sourceFiles.find(({ path }) => CONFIG_NAME.test(path));
  const { layer, config, hasBrokenConfig } = loadLevel("project", sourceFiles, configFile, report);
  if (config.sources?.length) {
    const message = "Libraries are on disk, and `compile` reads only what it is handed.";
    const hint = "Use `build`, or hand over the library's files with the others.";
    report(diagnostic("unknown-library", { message, hint, at: config.origin.child("sources") }));
    return { files: [], agents: [], diagnostics };
  }
  const targets = options.targets ?? (config.targets ? undefined : options.adapters.map(({ name }) => name));
  const layers = [layer, ...registeredLayers(options.extensions, "project", report)];
  const { files, agents, isSound } = await compileSources(
    { layers, config, name: "agents", own: "project", hasBrokenConfig, noticeFor: generatedNotice },
    { ...options, targets },
    (path) => options.projectFiles?.[path.replace(/^\.\//, "")],
    report,
  );
  return {
    files: (isSound ? files : []).map(({ path, content, isText, executable, targets: [target = ""] }) => ({
      path,
      content: isText ? content.toString() : content,
      executable,
      target,
    })),
    agents,
    diagnostics,
  };
}
