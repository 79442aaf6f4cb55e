import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { type ExecuteResponse, FilesystemBackend, type GlobResult } from "deepagents";
import { type Environment, withoutSecrets } from "../secrets.js";
import { isWithin } from "../tools/paths.js";
import { runCommand } from "./shell.js";

/**
 * The project's files, and a shell in its root. Not DeepAgents' `LocalShellBackend`, whose `glob` leaves the root
 * and whose commands outlive an interrupted run.
 */
export class ProjectBackend extends FilesystemBackend {
  /** DeepAgents offers `execute` only for a backend with an id. */
  readonly id = "project";

  constructor(
    private readonly root: string,
    private readonly env: Environment,
    private readonly signal?: AbortSignal,
  ) {
    super({ rootDir: root, virtualMode: true });
  }

  /** The base class checks the folder, but a pattern can climb out of it, or pass through a link. */
  override async glob(pattern: string, path?: string): Promise<GlobResult> {
    if (/^\/\/|(^|[/{,])\.\.([/},]|$)/.test(pattern)) return { error: "The pattern leaves the project." };
    const { files = [], ...rest } = await super.glob(pattern, path);
    const isInside = (file: string): boolean => existsSync(file) && isWithin(this.root, realpathSync(file));
    return { ...rest, files: files.filter((file) => isInside(join(this.root, file.path))) };
  }

  execute(command: string): Promise<ExecuteResponse> {
    return runCommand(command, { cwd: this.root, env: withoutSecrets(this.env), signal: this.signal });
  }
}
