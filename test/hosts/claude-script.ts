// Runs Claude Code against a model that plays one script for the session, and one for each sub-agent.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { hostCommand, runIsolated } from "./support.js";

const textOf = (content) =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n");

/** A step is `[tool, input]`, or the text that ends the conversation. */
function streamOf(step, id, model) {
  const [block, delta, stop_reason] = Array.isArray(step)
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: step[0], input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(step[1]) },
        "tool_use",
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: step }, "end_turn"];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return Object.entries({
    message_start: {
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
    },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason }, usage },
    message_stop: {},
  })
    .map(([type, event]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...event })}\n\n`)
    .join("");
}

/**
 * Each new conversation takes the next script, so sub-agents must run in the foreground.
 * Returns the host's start-up event, and each conversation as the model last saw it.
 */
export async function runClaude({ root, home }, args, scripts) {
  const [conversations, open] = [[], []];
  let requests = 0;
  const server = createServer(async (request, response) => {
    if (!/\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end("{}");
    const { model, system, tools = [], messages } = await json(request);
    const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
    if (results.length === 0) open.push(conversations.length);
    conversations[open.at(-1)] = {
      model,
      system: textOf(system),
      tools: tools.map(({ name }) => name),
      text: messages.map(({ content }) => textOf(content)).join("\n"),
      results: results.map(({ content }) => textOf(content)),
    };
    const step = scripts[open.at(-1)]?.[results.length] ?? "Done.";
    if (!Array.isArray(step)) open.pop();
    response.writeHead(200, { "content-type": "text/event-stream" }).end(streamOf(step, ++requests, model));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const env = {
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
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
