import { randomUUID } from "node:crypto";
import { type Content, type Protocol, type Reply, textOf, toEvents } from "./protocol.js";

interface Tool {
  type: string;
  name?: string;
  description?: string;
  /** Set for a namespace. */
  tools?: Tool[];
}

interface Body {
  model: string;
  instructions?: string;
  tools?: Tool[];
  input: { type?: string; role?: string; content?: Content; output?: Content; tools?: Tool[] }[];
}

/** OpenAI's Responses API. A tool in a namespace is called `<namespace>.<name>`. */
export const responses: Protocol = {
  path: /\/responses$/,

  read(body) {
    const { model, instructions, tools = [], input } = body as Body;
    const developer = input.filter(({ role }) => role === "developer").map(({ content }) => content);
    return {
      model,
      system: textOf([instructions, developer]),
      user: JSON.stringify(input.filter(({ role, type }) => role === "user" || type === "agent_message")),
      tools: namesOf([...tools, ...input.flatMap((item) => item.tools ?? [])]),
      results: input.filter(({ type }) => type?.endsWith("_call_output")).map(({ output }) => textOf(output)),
    };
  },

  write(reply) {
    const id = randomUUID();
    return toEvents([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: itemOf(reply, id) },
      { type: "response.completed", response: { id } },
    ]);
  },
};

/** Codex's `exec` runs JavaScript, and its description lists the tools that the script may call. */
function namesOf(tools: readonly Tool[], namespace = "functions"): string[] {
  return tools.flatMap(({ type, name = type, description = "", tools: inner }) => {
    if (inner) return namesOf(inner, name);
    const wrapped = name === "exec" ? (description.match(/(?<=^### `)\w+/gm) ?? []) : [];
    return [namespace === "functions" ? name : `${namespace}.${name}`, ...wrapped];
  });
}

function itemOf(reply: Reply, id: string): Record<string, unknown> {
  if (typeof reply === "string") {
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: reply }] };
  }
  const [name, namespace] = reply.tool.split(".").reverse();
  const call = { call_id: id, name, namespace };
  return typeof reply.input === "string"
    ? { type: "custom_tool_call", ...call, input: reply.input }
    : { type: "function_call", ...call, arguments: JSON.stringify(reply.input) };
}
