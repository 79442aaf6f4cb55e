// Runs Claude Code against a model that plays one script for the session, and one for each sub-agent.
import { anthropic } from "../../packages/verify/src/model/anthropic.js";
import { serveModel } from "../../packages/verify/src/model/server.js";
import { hostCommand, runIsolated } from "./support.js";

/**
 * Each new conversation takes the next script, so sub-agents must run in the foreground.
 * Returns the host's start-up event, and each conversation as the model last saw it.
 */
export async function runClaude({ root, home }, args, scripts) {
  const [conversations, open] = [[], []];
  const server = await serveModel(anthropic, ({ user, ...request }) => {
    if (request.results.length === 0) open.push(conversations.length);
    conversations[open.at(-1)] = { ...request, text: user };
    // A step is `[tool, input]`, or the text that ends the conversation.
    const step = scripts[open.at(-1)]?.[request.results.length] ?? "Done.";
    if (Array.isArray(step)) return { tool: step[0], input: step[1] };
    open.pop();
    return step;
  });

  const env = {
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const command = [hostCommand("claude"), "--output-format", "stream-json", "--verbose", ...args];
  const { status, stdout, stderr } = await runIsolated(command, { cwd: root, home, env }).finally(() =>
    server.close(),
  );
  if (status !== 0) throw new Error(`Claude Code exited with ${status}:\n${stderr}${stdout}`);
  const events = stdout.trim().split("\n");
  return {
    init: events.map((line) => JSON.parse(line)).find(({ subtype }) => subtype === "init"),
    conversations,
  };
}
