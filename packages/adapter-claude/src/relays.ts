import type { Hooks } from "@rolecast/schema";

/** One of an agent's own hooks, as a plugin's hooks file runs it. */
export interface Relay {
  agent: string;
  command: string;
  event: string;
  matcher: string | undefined;
  timeout: unknown;
}

/** Events whose input names the agent. An agent's Stop is its parent's SubagentStop. */
const RELAYED_EVENTS: Readonly<Record<string, string>> = {
  PreToolUse: "PreToolUse",
  PostToolUse: "PostToolUse",
  PostToolUseFailure: "PostToolUseFailure",
  PermissionRequest: "PermissionRequest",
  SubagentStart: "SubagentStart",
  SubagentStop: "SubagentStop",
  Stop: "SubagentStop",
};

export function relaysOf(agent: string, hooks: Hooks = {}): Relay[] {
  return Object.entries(hooks).flatMap(([written, groups]) =>
    [groups].flat().flatMap(({ matcher, hooks: handlers }) =>
      [handlers ?? []].flat().flatMap(({ type, command, timeout, ...rest }) => {
        const event = RELAYED_EVENTS[written];
        const isPlain =
          type === "command" && typeof command === "string" && !("if" in rest || "args" in rest);
        return event && isPlain ? { agent, command, event, matcher, timeout } : [];
      }),
    ),
  );
}

/** Whether every one of these hooks can be run from the plugin's hooks file. */
export function canRelayAll(hooks: Hooks): boolean {
  const handlers = Object.values(hooks)
    .flat()
    .flatMap((group) => group.hooks);
  return relaysOf("", hooks).length === handlers.length;
}
