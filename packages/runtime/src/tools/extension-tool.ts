import { type ClientTool, tool } from "@langchain/core/tools";
import type { ExtensionTool } from "@rolecast/plugin-kit";

export function toLangChainTool(given: ExtensionTool): ClientTool {
  if ("invoke" in given) return given as ClientTool;
  const { name, description, schema = { type: "object", properties: {} } } = given;
  const run = async (input: unknown): Promise<string> => {
    const result = (await given.run(input as Record<string, unknown>)) ?? "Done.";
    return typeof result === "string" ? result : JSON.stringify(result);
  };
  return tool(run, { name, description, schema });
}
