import { randomUUID } from "node:crypto";
import { type Content, type Protocol, textOf, toEvents } from "./protocol.js";

interface Body {
  model: string;
  system?: Content;
  tools?: { name: string }[];
  messages: { role: string; content: string | { type: string; text?: string; content?: Content }[] }[];
}

/** Anthropic's Messages API. */
export const anthropic: Protocol = {
  path: /\/messages(\?|$)/,

  read(body) {
    const { model, system, tools = [], messages } = body as Body;
    const said = messages.filter(({ role }) => role === "user").map(({ content }) => content);
    const blocks = said.flatMap((content) => (typeof content === "string" ? [] : content));
    return {
      model,
      system: textOf(system),
      user: textOf(said),
      tools: tools.map(({ name }) => name),
      results: blocks.filter(({ type }) => type === "tool_result").map(({ content }) => textOf(content)),
    };
  },

  write(reply, { model }) {
    const id = randomUUID().replaceAll("-", "");
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta, stop] =
      typeof reply === "string"
        ? [{ type: "text", text: "" }, { type: "text_delta", text: reply }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: reply.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
            "tool_use",
          ];
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage };
    return toEvents([
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: stop }, usage },
      { type: "message_stop" },
    ]);
  },
};
