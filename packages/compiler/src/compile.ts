import { type Diagnostic, diagnostic, type FileContent, type Report } from "@rolecast/schema";
import { describeBrokenShared } from "./disk/slots.js";
import { type Compilation, compileSources, type TargetChoice } from "./emit/compile-sources.js";
import { findSharedFormat } from "./emit/targets.js";
import { registeredLayers, withRegisteredTools } from "./extensions/registered.js";
import { type AgentReport, createCollector } from "./result.js";
import { CONFIG_NAME, generatedNotice, loadLevel } from "./sources/sources.js";

export interface CompileOptions extends TargetChoice {
  /** The files of a `.rolecast/` folder by their path in it, such as `agents/reviewer.md` or `config.yaml`. */
  sources: Readonly<Record<string, string | Uint8Array>>;
  /** Project files that adapters take into account, such as `opencode.json`, or add to, such as `.codex/hooks.json`. */
  projectFiles?: Readonly<Record<string, string>>;
}

export interface CompileResult {
  /** The files of every agent that has no error. */
  files: (FileContent & { target: string })[];
  agents: AgentReport[];
  diagnostics: Diagnostic[];
}

type ReadFile = (path: string) => string | undefined;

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
  const layers = [layer, ...registeredLayers(options.extensions, "project", [layer], report)];
  const readFile: ReadFile = (path) => options.projectFiles?.[path.replace(/^\.\//, "")];
  const compilation = await compileSources(
    {
      layers,
      config: withRegisteredTools(config, options.extensions),
      name: "agents",
      own: "project",
      hasBrokenConfig,
      noticeFor: generatedNotice,
    },
    { ...options, targets },
    readFile,
    report,
  );
  const files = compilation.isSound ? toWholeFiles(compilation, readFile, report) : [];
  return { files, agents: compilation.agents, diagnostics };
}

/** Our entries in a file that is shared with the user, such as a hooks file, join what it holds already. */
function toWholeFiles(
  { files, targets }: Compilation,
  readFile: ReadFile,
  report: Report,
): CompileResult["files"] {
  const whole = new Map<string, CompileResult["files"][number]>();
  for (const {
    path,
    entry,
    content,
    isText,
    executable,
    targets: [target = ""],
  } of files) {
    if (entry === undefined) {
      whole.set(path, { path, content: isText ? content.toString() : content, executable, target });
      continue;
    }
    const format = findSharedFormat(targets, path);
    const text = String(whole.get(path)?.content ?? readFile(path) ?? "");
    if (!format || (text !== "" && !format.entries(text))) report(describeBrokenShared(path));
    else whole.set(path, { path, content: format.withEntry(text, entry, content.toString()), target });
  }
  return [...whole.values()];
}
