import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { agent } from "../support/project.js";
import { runAgent, savedTrust } from "./codex-session.js";
import { hostProject } from "./support.js";

const REFUSED = expect.stringContaining("Refused by the rolecast guard");
const says = (text) => expect.stringContaining(text);

const call = (tool, input) => ["exec", `text(await tools.${tool}(${JSON.stringify(input)}))`];
const shell = (cmd, more) => call("exec_command", { cmd, ...more });
const patchOf = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;
const patch = (body) => call("apply_patch", patchOf(body));
const add = (path) => `*** Add File: ${path}\n+x`;
const move = (from, to) => `*** Update File: ${from}\n*** Move to: ${to}\n@@\n-old\n+new`;
const shellPatch = (path, before = "") => shell(`${before}apply_patch <<'EOF'\n${patchOf(add(path))}EOF`);
const spawn = (agent_type) => [
  "collaboration.spawn_agent",
  { agent_type, task_name: "next", message: "Go", fork_turns: "none" },
];
const WRITES = [patch(add("one")), shell("touch two"), shellPatch("three")];

const SERVER = `
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const tool = (name) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: true } });
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "db", version: "1" } },
    "tools/list": { tools: [tool("get-row"), tool("put-row")] },
    "tools/call": { content: [{ type: "text", text: "served" }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
});`;
const WITH_MCP = {
  config: { mcp_servers: { "my-db": { command: "node", args: ["-e", SERVER], required: true } } },
};

/** A built project with the agent `a`, and an unrestricted one beside it. */
function built(keys, files = {}) {
  const made = hostProject({
    ".rolecast/config.yaml": "targets: [codex]\nguards: true\n",
    ".rolecast/agents/a.md": agent(keys),
    ".rolecast/agents/open.md": agent(),
    "docs/a.md": "old\n",
    "src/a.md": "old\n",
    ...files,
  });
  execFileSync("git", ["init", "-q"], { cwd: made.root });
  const row = made.json("build").row("a", "codex");
  const answers = async (calls, options) => (await runAgent(made.root, "a", calls, options)).answers;
  const existing = (...paths) => paths.filter((path) => existsSync(made.path(path)));
  return { ...made, row, answers, existing };
}

test("a read-only agent reads and cannot write, while the agent beside it can", async () => {
  const { root, answers, existing } = built("tools: Read, Grep, Glob");
  const calls = [shell("cat docs/a.md"), ...WRITES, spawn("open"), call("mcp__my_db__get_row", {})];
  expect(await answers(calls, WITH_MCP)).toEqual([says("old"), ...Array(5).fill(REFUSED)]);
  expect(existing("one", "two", "three")).toEqual([]);

  await runAgent(root, "open", WRITES);
  expect(existing("one", "two", "three")).toHaveLength(3);
});

test.each(["hooks", "codex_hooks"])(
  "with %s = false in the project's config, nothing is guarded",
  async (key) => {
    const { row, answers, existing } = built("tools: Read", {
      ".codex/config.toml": `[features]\n${key} = false\n`,
    });
    await answers([shell("touch one")]);
    expect(existing("one")).toEqual(["one"]);
    expect(row.gains).toContain("write");
  },
);

test("Codex skips the hook until it is trusted, and that trust outlasts a new agent", async () => {
  const { root, answers, existing, write, run } = built("tools: Read");
  await answers([shell("touch one")], { trust: {} });
  expect(existing("one")).toEqual(["one"]);

  const trust = savedTrust(root);
  write({ ".rolecast/agents/b.md": agent("tools: []") });
  run("build");
  const calls = [patch(add("two")), call("view_image", { path: "a.png" })];
  expect((await runAgent(root, "b", calls, { trust })).answers).toEqual([REFUSED, REFUSED]);
});

test("path patterns hold for every path of a patch, from a sub-folder", async () => {
  const { answers, existing, path } = built("tools: Write(docs/**), Edit(docs/**)");
  symlinkSync("../src", path("docs/link"));
  const refused = [
    `${add("one")}\n${add("../src/one")}`,
    `${add("one")}\n  *** Delete File: ${path("src/a.md")}`,
    move("a.md", path("src/one")),
    move(path("src/a.md"), "one"),
    add("link/one"),
  ].map(patch);
  const given = await answers([...refused, patch(move("a.md", "two"))], { from: "docs" });
  expect(given.slice(0, -1)).toEqual(refused.map(() => REFUSED));
  expect(existing("docs/one", "src/one", "src/a.md", "docs/two")).toEqual(["src/a.md", "docs/two"]);
});

test("a patch that goes through the shell is judged as a patch, from its own folder", async () => {
  const { answers, existing } = built("tools: Bash, Write(docs/**)");
  await answers([shellPatch("docs/one", "cd src && "), shellPatch("two", "cd docs && ")]);
  expect(existing("src/docs/one", "docs/two")).toEqual(["docs/two"]);
});

test("an agent that may patch anything cannot patch the guard", async () => {
  const { answers, snapshot, existing } = built("tools: Write");
  const before = snapshot(".codex");
  await answers([patch(add(".codex/hooks/rolecast-guard/policy.json")), patch(add("one"))]);
  expect(snapshot(".codex")).toEqual(before);
  expect(existing("one")).toEqual(["one"]);
});

test("patterns on Bash, Agent and MCP tools follow the list", async () => {
  const { answers, existing } = built("tools: Bash(touch:*), Agent(open), mcp__my-db__get-row");
  const refused = [
    shell("mkdir two"),
    shell("touch one; mkdir two"),
    spawn("worker"),
    spawn(),
    call("mcp__my_db__put_row", {}),
  ];
  const allowed = [shell("touch one"), spawn("open"), call("mcp__my_db__get_row", {})];
  expect(await answers([...refused, ...allowed], WITH_MCP)).toEqual([
    ...refused.map(() => REFUSED),
    says('"exit_code":0'),
    says("/root/child/next"),
    says("served"),
  ]);
  expect(existing("one", "two")).toEqual(["one"]);
});

test("a deny list takes away only what it names", async () => {
  const { answers, row } = built("disallowed_tools: Write, Edit, mcp__my-db__put-row");
  const calls = [
    patch(add("one")),
    call("mcp__my_db__put_row", {}),
    call("mcp__my_db__get_row", {}),
    shell("expr 6 \\* 7"),
  ];
  expect(await answers(calls, WITH_MCP)).toEqual([REFUSED, REFUSED, says("served"), says('"42')]);
  expect(row.status).toBe("guarded");
});

test("the web tool that Codex runs itself is refused", async () => {
  const config = { model_providers: { mock: { supports_standalone_web_search: true } } };
  const search = call("web__run", { search_query: [{ q: "a" }] });
  expect(await built("tools: Read").answers([search], { config })).toEqual([REFUSED]);
});

test.each([
  ["widened", {}],
  ["guarded", { ".codex/config.toml": 'web_search = "disabled"\n' }],
])("a read-only agent on gpt-5.5 is %s, as hosted search is offered or not", async (status, files) => {
  const { root, row } = built("tools: Read\nmodel: gpt-5.5", files);
  const calls = [
    ["apply_patch", patchOf(add("one"))],
    ["exec_command", { cmd: "touch two" }],
  ];
  const { answers, tools } = await runAgent(root, "a", calls);
  expect(answers).toEqual([REFUSED, REFUSED]);
  expect([row.status, tools.includes("web_search")]).toEqual([status, status === "widened"]);
});
