import { compile } from "@rolecast/compiler";
import { frontmatterOf } from "../../../test/support/formats.js";
import { agent } from "../../../test/support/project.js";
import { opencode } from "../src/index.js";

export async function emit(keys, { config, projectFiles = {}, more = {}, body } = {}) {
  const result = await compile({
    sources: { "agents/a.md": agent(keys, body), ...more },
    projectFiles: { ...(config && { "opencode.json": JSON.stringify(config) }), ...projectFiles },
    adapters: [opencode],
  });
  const file = result.files.find(({ path }) => path.startsWith(".opencode/agents/"));
  const written = file && frontmatterOf(file.content);
  const decide = decider(config?.permission, written?.keys.permission);
  return { ...result, ...written, file, row: result.agents[0], decide };
}

export function read(keys, { path = ".opencode/agents/a.md", config, text = agent(keys) } = {}) {
  const diagnostics = [];
  const readFile = (file) =>
    config && file === "opencode.json" ? { file, path: file, text: JSON.stringify(config) } : undefined;
  const context = { readFile, report: (found) => diagnostics.push(found) };
  const file = { file: path, path, text };
  return { ...opencode.reader.read(file, context), diagnostics, file, context };
}

const DEFAULTS = {
  "*": "allow",
  doom_loop: "ask",
  external_directory: "ask",
  question: "deny",
  plan_enter: "deny",
  plan_exit: "deny",
  read: { "*": "allow", "*.env": "ask", "*.env.*": "ask", "*.env.example": "allow" },
};

function matches(text, pattern) {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replace(/\*/g, ".*")
    .replace(/\?/g, ".");
  return new RegExp(`^${source.replace(/ \.\*$/, "( .*)?")}$`, "s").test(text);
}

/** Decides a call as OpenCode does, with none of the adapter's code. */
export function decider(...maps) {
  const toMap = (value) => (typeof value === "string" ? { "*": value } : (value ?? {}));
  const rules = [DEFAULTS, ...maps].flatMap((map) =>
    Object.entries(toMap(map)).flatMap(([key, value]) =>
      Object.entries(toMap(value)).map((rule) => [key, ...rule]),
    ),
  );
  return (tool, input = "*") =>
    rules.findLast(([key, pattern]) => matches(tool, key) && matches(input, pattern))[2];
}
