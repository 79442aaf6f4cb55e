/** A tool call of the scripted model. Text as input is for a tool that takes free text. */
export interface Call {
  tool: string;
  input: Record<string, unknown> | string;
}

/** What a host sent to the model, whatever the wire format. */
export interface ModelRequest {
  model: string;
  system: string;
  user: string;
  tools: string[];
  /** The host's answers to the calls so far, the oldest first. */
  results: string[];
}

/** The model's next turn: a call, or the text that ends the conversation. */
export type Reply = Call | string;

export interface Protocol {
  /** The requests that ask for a turn. */
  path: RegExp;
  read(body: unknown, url: string): ModelRequest;
  /** The reply, as a stream of server-sent events. */
  write(reply: Reply, request: ModelRequest): string;
}

export type Content = string | undefined | { text?: string } | readonly Content[];

export function textOf(content: Content): string {
  if (typeof content !== "object" || content === null) return content ?? "";
  return Array.isArray(content)
    ? content.map(textOf).join("\n")
    : ((content as { text?: string }).text ?? "");
}

export function toEvents(events: readonly Record<string, unknown>[]): string {
  return events
    .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
    .join("");
}
