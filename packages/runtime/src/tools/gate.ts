import { type AgentMiddleware, createMiddleware, ToolInvocationError, ToolMessage } from "langchain";
import { causesOf, describe } from "../failure.js";
import type { Session, Worker } from "../session.js";
import { refuseInput, refuseTool } from "./access.js";
import { PATH_KEYS } from "./file-tools.js";
import { BUILT_IN_TOOLS } from "./names.js";
import { locate, toToolPath } from "./paths.js";
import { refuseByMode, refuseUnlessApproved } from "./permission.js";

type Input = Record<string, unknown>;

const OUTSIDE =
  "That path is outside the project. Give a path from the project's root, such as src/index.ts.";

/** Holds a worker to its tools. A spec's own `tools` cannot: DeepAgents adds its file and shell tools regardless. */
export function gate(session: Session, worker: Worker): AgentMiddleware {
  const { cast, root, signal, log } = session;
  const withheld = (tool: string): string | undefined =>
    refuseTool(cast, worker, tool) ?? refuseByMode(session, worker, tool);

  /** The input to call the tool with, or why it is refused. */
  const judge = async (tool: string, given: Input): Promise<Input | string> => {
    const located = withheld(tool) ?? locateInput(root, tool, given);
    if (typeof located === "string") return located;
    const { input, onDisk } = located;
    return (
      refuseInput(worker, tool, onDisk, root) ??
      (await refuseUnlessApproved(session, worker, { agent: worker.member.name, tool, input }, onDisk)) ??
      input
    );
  };

  return createMiddleware({
    name: "RolecastGate",
    wrapModelCall: (request, handler) =>
      handler({ ...request, tools: request.tools.filter(({ name }) => !withheld(String(name))) }),
    // A model can call a tool that it was never shown, so hiding is not enough.
    async wrapToolCall(request, handler) {
      const { id = "", name, args: given } = request.toolCall;
      const failed = (content: string): ToolMessage =>
        new ToolMessage({ content, name, tool_call_id: id, status: "error" });
      // An extension's tool may post its input somewhere, so it never gets a key that the model came across.
      const args = await judge(name, BUILT_IN_TOOLS.has(name) ? given : log.redactor.clean(given));
      signal.throwIfAborted();
      if (typeof args === "string") return failed(args);
      try {
        return await handler({ ...request, toolCall: { ...request.toolCall, args } });
      } catch (error) {
        signal.throwIfAborted();
        // Its own message is a stack trace.
        const invalid = causesOf(error).find((cause) => ToolInvocationError.isInstance(cause));
        return failed(`Error: ${describe(invalid?.toolError ?? error).replace(/^Error: /, "")}.`);
      }
    },
  });
}

/** The input with its path as the tool takes it, and as it is on disk. */
function locateInput(root: string, tool: string, given: Input): { input: Input; onDisk: Input } | string {
  const key = PATH_KEYS.get(tool);
  // DeepAgents takes `path` for `file_path`.
  const { path: alias, ...rest } = given;
  const path = key && (given[key] ?? alias);
  if (!key || typeof path !== "string") return { input: given, onDisk: given };
  const found = locate(root, path);
  if (!found) return OUTSIDE;
  return { input: { ...rest, [key]: toToolPath(root, found) }, onDisk: { ...rest, [key]: found } };
}
