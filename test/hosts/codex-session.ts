import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { stringify } from "smol-toml";
import { hostCommand, runIsolated } from "./support.js";

/** What Codex saves in the user's config when they trust each hook of a project. */
export function savedTrust(root) {
  const file = join(realpathSync(root), ".codex/hooks.json");
  const groups = JSON.parse(readFileSync(file, "utf8")).hooks.PreToolUse;
  return Object.fromEntries(
    groups.flatMap(({ matcher, hooks }, group) =>
      hooks.map(({ command, timeout = 600, type }, index) => {
        const hook = { async: false, command, timeout, type };
        const identity = JSON.stringify({ event_name: "pre_tool_use", hooks: [hook], matcher });
        const hash = createHash("sha256").update(identity).digest("hex");
        return [`${file}:pre_tool_use:${group}:${index}`, { trusted_hash: `sha256:${hash}` }];
      }),
    ),
  );
}

/** Has the real Codex spawn `agent`, which makes `calls`. Gives the answer to each, and the tools it was offered. */
export async function runAgent(root, agent, calls, { trust = savedTrust(root), from = ".", config } = {}) {
  const seen = { answers: [], tools: [] };
  const child = new EventEmitter();
  const childDone = once(child, "done").then(() => undefined);
  const spawn = { agent_type: agent, task_name: "child", fork_turns: "none", message: "CHILD_TASK" };

  async function nextCall({ input, tools = [] }) {
    const task = JSON.stringify(
      input.filter(({ role, type }) => role === "user" || type === "agent_message"),
    );
    const answers = input
      .filter(({ type }) => /_call_output$/.test(type))
      .map(({ output }) => textOf(output));
    if (task.includes("MAIN_TASK")) {
      return answers.length === 0 ? ["collaboration.spawn_agent", spawn] : childDone;
    }
    if (!task.includes("CHILD_TASK")) return undefined;
    Object.assign(seen, { answers, tools: tools.map(({ name, type }) => name ?? type) });
    if (answers.length === calls.length) child.emit("done");
    return calls[answers.length];
  }

  const server = createServer(async (request, response) => {
    if (!request.url.endsWith("/responses")) return response.writeHead(404).end();
    const call = await nextCall(await json(request));
    response.writeHead(200, { "content-type": "text/event-stream" }).end(reply(call));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const home = mkdtempSync(join(tmpdir(), "codex-home-"));
  try {
    const { model_providers, ...more } = config ?? {};
    const url = `http://127.0.0.1:${server.address().port}/v1`;
    mkdirSync(join(home, ".codex"));
    writeFileSync(
      join(home, ".codex/config.toml"),
      stringify({
        model_provider: "mock",
        model_providers: { mock: { name: "mock", base_url: url, env_key: "KEY", ...model_providers?.mock } },
        analytics: { enabled: false },
        features: { plugins: false },
        projects: { [realpathSync(root)]: { trust_level: "trusted" } },
        hooks: { state: trust },
        ...more,
      }),
    );
    const command = [hostCommand("codex"), "exec", "--skip-git-repo-check", "MAIN_TASK"];
    const { stderr } = await runIsolated(command, { cwd: join(root, from), home, env: { KEY: "dummy" } });
    if (seen.answers.length < calls.length) throw new Error(`${agent} did not finish:\n${stderr}`);
    return seen;
  } finally {
    server.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

const textOf = (output) => (Array.isArray(output) ? output.map(({ text }) => text).join("\n") : output);

function reply(call) {
  const id = `id_${crypto.randomUUID()}`;
  const [name, namespace] = call?.[0].split(".").reverse() ?? [];
  const item = !call
    ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] }
    : typeof call[1] === "string"
      ? { type: "custom_tool_call", call_id: id, name, namespace, input: call[1] }
      : { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(call[1]) };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}
