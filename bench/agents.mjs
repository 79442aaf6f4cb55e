// The input: real agents if the corpus is there, generated ones of the same size if not.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";

const COLLECTIONS = ["wshobson--agents", "VoltAgent--awesome-claude-code-subagents"];

/** Tools that the corpus names and rolecast does not know. */
export const EXTRA_TOOLS = [
  "airis-mcp-gateway",
  "chrome-mcp",
  "computer-use",
  "context-manager",
  "error-coordinator",
  "pied-piper",
  "subagent-catalog:fetch",
  "subagent-catalog:search",
];

export function loadSamples(corpus) {
  const folders = COLLECTIONS.map((name) => join(corpus, "claude", name, ".claude/agents"));
  if (!folders.every((folder) => existsSync(folder)))
    return { samples: generated(), origin: "generated agents of about 6 KB, since the corpus is absent" };

  const samples = folders.flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .map((file) => parseAgent(readFileSync(join(folder, file), "utf8"))),
  );
  return { samples, origin: `${samples.length} real agents` };
}

/** Repeats the samples under new names, which every contender can use as file names. */
export const cycle = (samples, count) =>
  Array.from({ length: count }, (_, index) => {
    const sample = samples[index % samples.length];
    return { ...sample, name: `${sample.name.replaceAll(".", "-")}-${index}` };
  });

function parseAgent(text) {
  const [, frontmatter, body] = /^---\r?\n(.*?)\r?\n---\r?\n(.*)$/s.exec(text);
  const document = parseDocument(frontmatter);
  const { name, description, ...keys } = document.errors.length > 0 ? byLine(frontmatter) : document.toJS();
  return { name, description, keys, body };
}

/** For frontmatter with a colon in an unquoted description, which agentloom would refuse. */
const byLine = (frontmatter) =>
  Object.fromEntries([...frontmatter.matchAll(/^(\w+): (.*)$/gm)].map(([, key, value]) => [key, value]));

function generated() {
  const restrictions = [
    {},
    { tools: "Read, Grep, Glob" },
    {},
    { tools: "Read, Write, Edit, Bash, Glob, Grep" },
  ];
  const step = (_, index) => `- Step ${index}: read the "next" module, and note what \`run()\` may break.\n`;
  return restrictions.map((restriction, index) => ({
    name: `generated-${index}`,
    description: "Reviews one part of a code base, and reports each defect with its file and line.",
    keys: { model: "sonnet", ...restriction },
    body: `# Method\n\n${Array.from({ length: 88 }, step).join("")}`,
  }));
}
