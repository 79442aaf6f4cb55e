import { spawn } from "node:child_process";
import { once } from "node:events";
import type { ExecuteResponse } from "deepagents";
import type { Environment } from "../secrets.js";

const TIME_LIMIT_MINUTES = 10;
const LAST_OUTPUT_MILLISECONDS = 1000;
const OUTPUT_LIMIT = 1_000_000;

/** Runs a command in a process group of its own, so that all that it starts ends with it. */
export async function runCommand(
  command: string,
  { cwd, env, signal }: { cwd: string; env: Environment; signal?: AbortSignal | undefined },
): Promise<ExecuteResponse> {
  signal?.throwIfAborted();
  // Bash, since patterns are checked against its grammar.
  const child = spawn("bash", ["-c", command], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => {
      if (output.length <= OUTPUT_LIMIT) output += text;
    });
  const killGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      child.kill("SIGKILL");
    }
  };
  const stop = (): void => {
    killGroup();
    // A daemon that left the group may still hold the pipes.
    const closePipes = (): void => [child.stdout, child.stderr].forEach((stream) => void stream.destroy());
    setTimeout(closePipes, LAST_OUTPUT_MILLISECONDS).unref();
  };
  let ending = "";
  const timer = setTimeout(() => {
    ending = `\nThe command was stopped after ${TIME_LIMIT_MINUTES} minutes.`;
    stop();
  }, TIME_LIMIT_MINUTES * 60_000);
  signal?.addEventListener("abort", stop);
  child.on("exit", stop);
  process.on("exit", killGroup);
  try {
    const [code] = (await once(child, "close")) as [number | null];
    return {
      output: output.slice(0, OUTPUT_LIMIT) + ending,
      exitCode: code ?? 1,
      truncated: output.length > OUTPUT_LIMIT,
    };
  } finally {
    clearTimeout(timer);
    process.off("exit", killGroup);
    signal?.removeEventListener("abort", stop);
  }
}
