import { ALL_TOOLS, type ToolPolicy } from "@rolecast/schema";

/** An agent to try an adapter on. */
export interface Sample {
  /** What messages call it. */
  label: string;
  name: string;
  description: string;
  prompt: string;
  tools: ToolPolicy;
}

export const PLAIN: Sample = {
  label: "an agent with no restriction",
  name: "sample",
  description: "Does the work",
  prompt: "Follow the steps.",
  tools: ALL_TOOLS,
};

const READ_ONLY: ToolPolicy = { allow: ["Read"], deny: [] };

const MAIN = ["Read", "Write", "Edit", "Bash", "WebFetch", "Agent"];

// Each restriction stands beside the wider one that it becomes when a part of it is dropped.
const POLICIES: readonly ToolPolicy[] = [
  ...[
    [],
    ...MAIN.map((tool) => [tool]),
    ["Read", "Grep", "Glob"],
    ["Read", "Bash"],
    ["Read", "Edit"],
    ["Bash(git:*)"],
    ["Edit(docs/**)"],
    ["Read(docs/**)"],
    ["Agent(plan)"],
    ["WebFetch(domain:example.com)"],
    ["mcp__db__query"],
    ["mcp__db"],
    ["mcp__*"],
    ["mcp__write__file"],
    ["Read", "mcp__db__query"],
  ].map((allow) => ({ allow, deny: [] })),
  ...[...MAIN, "Bash(rm:*)", "mcp__db"].map((rule) => ({ allow: "all" as const, deny: [rule] })),
  { allow: ["Read", "Bash"], deny: ["Bash"] },
  { allow: ["Bash"], deny: ["Bash(rm:*)"] },
  { allow: ["mcp__db"], deny: ["mcp__db__drop"] },
];

/** They differ in their tools alone. */
export const TOOL_SAMPLES: readonly Sample[] = [
  PLAIN,
  ...POLICIES.map((tools) => ({ ...PLAIN, label: describe(tools), tools })),
];

/** Pieces of text that break YAML, TOML, JSON and templates. */
export const TRAPS: readonly string[] = [
  ...`--- ... """ ''' \\ \\n " ' # : - * & ! | > % @ \` { } [ ] , {{ {% \${HOME} yes no null 010 1e3 ~ <b> é 日本 🙂`.split(
    " ",
  ),
  ...["\n", "\n\n", "\n---\n", " ", "  ", "\t", ": ", " #", "\u0085", "\u2028", "\u00a0", "\u001b", "\u007f"],
  ...["word", "\ntools: Bash\n", '\nmodel = "z"\n', "\n[table]\n"],
];

export const PLAIN_TEXT: Sample = { ...PLAIN, label: "plain text", tools: READ_ONLY };

export const TEXT_SAMPLES: readonly Sample[] = [
  ...TRAPS.map((trap) => `a${trap}z`),
  ...["null", "010", "[a", "*a", '"a'],
].map((text) => ({
  ...PLAIN_TEXT,
  label: `the text ${JSON.stringify(text)}`,
  description: text,
  prompt: text,
}));

export const NAME_SAMPLES: readonly Sample[] = [
  "sample",
  "Code Reviewer",
  "../../up",
  "a\\b",
  "team:lead",
  "CON",
  "why?",
  "end.",
  "日本",
].map((name) => ({ ...PLAIN_TEXT, label: `the name ${JSON.stringify(name)}`, name, prompt: `Be ${name}` }));

function describe({ allow, deny }: ToolPolicy): string {
  return [
    ...(allow === "all" ? [] : [`tools: [${allow.join(", ")}]`]),
    ...(deny.length > 0 ? [`disallowed_tools: [${deny.join(", ")}]`] : []),
  ].join(" with ");
}
