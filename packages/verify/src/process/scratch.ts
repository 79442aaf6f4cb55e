import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Ending, type RunOptions, run } from "./run.js";

export interface Machine extends Pick<RunOptions, "namespace" | "signal"> {
  /** Where the hosts are looked for. */
  path: string;
}

/** A project and a home that last for one run. */
export interface Scratch {
  project: string;
  home: string;
  /** Runs a command in the project. Only `port` is in its reach, where the machine has namespaces. */
  run(
    command: readonly string[],
    options?: Partial<Pick<RunOptions, "env" | "seconds" | "dialogue">> & { port?: number },
  ): Promise<Ending>;
}

export async function withScratch<T>(machine: Machine, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "rolecast-verify-")));
  const [project, home, temporary] = [join(root, "project"), join(root, "home"), join(root, "tmp")];
  for (const folder of [project, home, temporary]) mkdirSync(folder);
  const PATH = `${machine.path}:${dirname(process.execPath)}:/usr/bin:/bin`;
  const runHere: Scratch["run"] = (command, { env, port, seconds = 60, dialogue } = {}) =>
    run(command, {
      ...machine,
      seconds,
      dialogue,
      cwd: project,
      env: { PATH, HOME: home, TMPDIR: temporary, ...(port && deadEnd(port)), ...env },
      bridge: port ? { port, socket: join(root, "model") } : undefined,
    });
  try {
    return await use({ project, home, run: runHere });
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Without a namespace, this stops whatever heeds a proxy: the scripted model forwards nothing. */
function deadEnd(port: number): Record<string, string> {
  return { HTTPS_PROXY: `http://127.0.0.1:${port}`, NO_PROXY: "127.0.0.1,localhost" };
}
