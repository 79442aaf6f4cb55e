import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer, type Server } from "node:net";
import { stripVTControlCharacters } from "node:util";

export interface RunOptions {
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  seconds: number;
  signal?: AbortSignal | undefined;
  /** From `findNamespace`. */
  namespace?: readonly string[] | undefined;
  /** A loopback port that stays in reach from the namespace, through a socket file at this path. */
  bridge?: { port: number; socket: string } | undefined;
  /** For a program that serves its standard input: what it is sent, and the output that ends it. */
  dialogue?: { input: string; until: RegExp } | undefined;
}

export interface Ending {
  /** The end of all that it printed. */
  output: string;
  hasFailed: boolean;
  isLate: boolean;
}

const KEPT_OUTPUT = 100_000;

// Stands between us and the command. Its input closes when we die, even by SIGKILL, and it then ends the group.
const SUPERVISOR = `
const net = require("node:net");
const { command: [file, ...args], bridge, input } = JSON.parse(process.argv[1]);
process.stdin.resume().on("close", () => { process.kill(0, "SIGKILL"); process.exit(1); });
const start = () => require("node:child_process")
  .spawn(file, args, { stdio: [input ? "pipe" : "ignore", "inherit", "inherit"] })
  .on("error", (error) => { console.error(error.message); process.exit(1); })
  .on("exit", (code) => process.exit(code ?? 1))
  .stdin?.on("error", () => {}).write(input);
if (!bridge) start();
else net.createServer({ noDelay: true }, (near) => {
  const far = net.connect(bridge.socket).on("error", () => near.destroy());
  near.on("error", () => far.destroy()).pipe(far).pipe(near);
}).listen(bridge.port, "127.0.0.1", start);
`;

/** Runs a command in a process group of its own, which is killed when it ends, is late or is aborted. */
export async function run(command: readonly string[], options: RunOptions): Promise<Ending> {
  const { cwd, env, seconds, signal, namespace, dialogue } = options;
  const bridge = namespace && options.bridge;
  const relay = bridge && (await relayTo(bridge));
  const task = JSON.stringify({ command, bridge, input: dialogue?.input });
  const [file = "", ...args] = [...(namespace ?? []), process.execPath, "-e", SUPERVISOR, task];
  const child = spawn(file, args, { cwd, env, detached: true });
  const kill = (): void => killGroup(child.pid);

  const ending: Ending = { output: "", hasFailed: true, isLate: false };
  const timer = setTimeout(() => {
    ending.isLate = true;
    kill();
  }, seconds * 1000);
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      ending.output = (ending.output + text).slice(-KEPT_OUTPUT);
      if (dialogue?.until.test(ending.output)) kill();
    });
  }
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  child.on("exit", () => {
    kill();
    // A process that left the group could hold the pipes open.
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 1000).unref();
  });
  try {
    const [code] = await once(child, "close");
    signal?.throwIfAborted();
    return { ...ending, output: stripVTControlCharacters(ending.output), hasFailed: code !== 0 };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", kill);
    relay?.close();
  }
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // It is gone already.
  }
}

async function relayTo({ port, socket }: { port: number; socket: string }): Promise<Server> {
  const relay = createServer((near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => near.destroy());
    near.on("error", () => far.destroy());
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(socket), "listening");
  return relay;
}
