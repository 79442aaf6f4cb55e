import type { BaseMessage } from "@langchain/core/messages";
import { type AgentMiddleware, createMiddleware, ToolMessage } from "langchain";
import type { Session, Worker } from "../session.js";

/** Tells the log and the extensions of each call, and of its result. */
export function observeCalls({ log, fire }: Session, { member: { name: agent } }: Worker): AgentMiddleware {
  return createMiddleware({
    name: "RolecastEvents",
    async wrapToolCall(request, handler) {
      const { id, name, args } = request.toolCall;
      const call = { tool_call: { id, name, args: structuredClone(args) }, tool_name: name };
      log.called(agent, name, args);
      await fire("tool_call", call, agent);
      const outcome = await handler(request);
      // `task` answers with a command that holds its message.
      const result = ToolMessage.isInstance(outcome)
        ? outcome
        : (outcome.update as { messages?: BaseMessage[] } | undefined)?.messages?.find(
            ToolMessage.isInstance,
          );
      if (result?.status === "error") log.callFailed(agent, name, result.text);
      if (result) await fire("tool_result", { ...call, result }, agent);
      return outcome;
    },
  });
}
