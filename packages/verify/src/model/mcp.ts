export interface McpTools {
  list(server: string): readonly string[];
  /** Gives the text of the result. */
  call(server: string, tool: string): string;
}

interface Message {
  id?: number | string;
  method: string;
  params?: { name?: string; protocolVersion?: string };
}

/** As much of MCP as it takes to list tools and call one. A notification gets no answer. */
export function answerMcp(message: unknown, server: string, tools: McpTools): string | undefined {
  const { id, method, params = {} } = message as Message;
  if (id === undefined) return undefined;
  const respond = (answer: object): string => JSON.stringify({ jsonrpc: "2.0", id, ...answer });
  switch (method) {
    case "initialize": {
      const { protocolVersion } = params;
      const serverInfo = { name: server, version: "1.0.0" };
      return respond({ result: { protocolVersion, serverInfo, capabilities: { tools: {} } } });
    }
    case "tools/list": {
      const inputSchema = { type: "object", properties: {} };
      const listed = tools.list(server).map((name) => ({ name, description: "Does nothing.", inputSchema }));
      return respond({ result: { tools: listed } });
    }
    case "tools/call":
      return respond({
        result: { content: [{ type: "text", text: tools.call(server, params.name ?? "") }] },
      });
    case "ping":
      return respond({ result: {} });
    default:
      return respond({ error: { code: -32601, message: "Method not found" } });
  }
}
