// Runs one generated sub-agent of the project in the current folder, with scripted models.
// Reads `{ name, calls }` from standard input, and prints what the sub-agent's model saw.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { createDeepAgent, LocalShellBackend } from "deepagents";
import { AIMessage, tool } from "langchain";

function scriptedModel(calls, seen = {}) {
  class ScriptedModel extends BaseChatModel {
    _llmType() {
      return "scripted";
    }
    bindTools(tools) {
      seen.offered = tools.map(({ name }) => name);
      return this;
    }
    async _generate(messages) {
      seen.prompt = messages[0].text;
      seen.replies = messages
        .filter(({ type }) => type === "tool")
        .map(({ status, text }) => ({ status, text }));
      const turn = seen.replies.length;
      const tool_calls = turn < calls.length ? [{ ...calls[turn], id: `turn-${turn}` }] : [];
      return { generations: [{ text: "Done.", message: new AIMessage({ content: "Done.", tool_calls }) }] };
    }
  }
  return new ScriptedModel({});
}

const { name, calls } = JSON.parse(readFileSync(0, "utf8"));
const { subagents } = await import(pathToFileURL(".deepagents/subagents.mjs"));
const { description, model = null } = subagents.find((spec) => spec.name === name);
const seen = { description, model, offered: [] };

const agent = createDeepAgent({
  model: scriptedModel([{ name: "task", args: { subagent_type: name, description: "Begin." } }]),
  backend: new LocalShellBackend({ rootDir: process.cwd(), virtualMode: true }),
  tools: [tool(() => "looked up", { name: "lookup", description: "A tool of the application's own." })],
  subagents: subagents.map((spec) => ({ ...spec, model: scriptedModel(calls, seen) })),
});
await agent.invoke({ messages: "Begin." });
console.log(JSON.stringify(seen));
