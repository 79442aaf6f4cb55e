import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { responses } from "../../packages/verify/src/model/responses.js";
import { serveModel } from "../../packages/verify/src/model/server.js";
import { hostCommand, runIsolated } from "./support.js";

const DONE = "Done.";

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
  const childDone = once(child, "done").then(() => DONE);
  const spawn = { agent_type: agent, task_name: "child", fork_turns: "none", message: "CHILD_TASK" };

  const server = await serveModel(responses, ({ user, tools, results: answers }) => {
    if (user.includes("MAIN_TASK")) {
      return answers.length === 0 ? { tool: "collaboration.spawn_agent", input: spawn } : childDone;
    }
    if (!user.includes("CHILD_TASK")) return DONE;
    Object.assign(seen, { answers, tools });
    const [tool, input] = calls[answers.length] ?? [];
    if (tool) return { tool, input };
    child.emit("done");
    return DONE;
  });
  const home = mkdtempSync(join(tmpdir(), "codex-home-"));
  try {
    const { model_providers, ...more } = config ?? {};
    const url = `${server.url}/v1`;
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
