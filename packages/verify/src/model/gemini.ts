import { type Content, type Protocol, textOf, toEvents } from "./protocol.js";

interface Body {
  systemInstruction?: { parts?: Content };
  tools?: { functionDeclarations?: { name: string }[] }[];
  contents: { role: string; parts: { text?: string; functionResponse?: { response: unknown } }[] }[];
}

/** The Gemini API. */
export const generateContent: Protocol = {
  path: /:streamGenerateContent/,

  read(body, url) {
    const { systemInstruction, tools = [], contents } = body as Body;
    const said = contents.filter(({ role }) => role === "user").flatMap(({ parts }) => parts);
    return {
      model: /models\/([^:]+)/.exec(url)?.[1] ?? "",
      system: textOf(systemInstruction?.parts),
      user: textOf(said),
      tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
      results: said.flatMap(({ functionResponse: result }) =>
        result ? JSON.stringify(result.response) : [],
      ),
    };
  },

  write(reply) {
    const part =
      typeof reply === "string" ? { text: reply } : { functionCall: { name: reply.tool, args: reply.input } };
    return toEvents([{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }]);
  },
};
