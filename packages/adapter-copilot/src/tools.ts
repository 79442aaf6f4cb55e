import type { ToolTable } from "@rolecast/plugin-kit";
import { parseMcpTool } from "@rolecast/schema";
import { builtInMeaning, GROUPS, type Meaning } from "./tool-ids.js";

/** `<publisher>.<extension>/<tool>` */
const EXTENSION_TOOL = /^[\w-]+\.[\w-]+\/(?!\*$)/;

export const TOOLS: ToolTable = {
  tools: GROUPS,
  mcp: {
    // A server called `execute` would open the built-in set of that name.
    write: (server, tool) => {
      const id = `${server}/${tool ?? "*"}`;
      return readMcpId(id) && id;
    },
    read: readMcpId,
  },
};

function readMcpId(id: string): string | undefined {
  const [, server, tool] = /^([\w.-]+)\/([\w.-]+|\*)$/.exec(id) ?? [];
  if (!server || builtInMeaning(id) || EXTENSION_TOOL.test(id)) return undefined;
  const name = tool === "*" ? `mcp__${server}` : `mcp__${server}__${tool}`;
  return parseMcpTool(name)?.server === server ? name : undefined;
}

/** Nothing for an id that rolecast cannot judge, such as an extension's tool. */
export function meaningOf(id: string): Meaning | undefined {
  const mcp = readMcpId(id);
  return mcp ? { atLeast: [mcp], atMost: [mcp] } : builtInMeaning(id);
}

/** The ids of a `tools` key. Only commas part them, since a server's name may hold spaces. */
export function toIds(list: string | readonly string[]): string[] {
  const ids = typeof list === "string" ? list.split(",") : list;
  return [...new Set(ids.map((id) => id.trim()).filter(Boolean))];
}
