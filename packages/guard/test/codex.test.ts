import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../../../test/support/project.js";
import { judgeCodex } from "../src/codex.js";

const bash = (command) => ["Bash", { command }];
const patch = (...lines) => [
  "apply_patch",
  { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
];
const add = (path) => `*** Add File: ${path}\n+x`;
const update = (path, to) => `*** Update File: ${path}\n${to ? `*** Move to: ${to}\n` : ""}@@\n-a\n+b`;
const spawn = (agent_type) => ["collaborationspawn_agent", { agent_type }];
const followUp = (target) => ["collaborationfollowup_task", { target }];
const message = (target) => ["collaborationsend_message", { target }];
const resource = (server) => ["read_mcp_resource", { server }];
const [search, open] = [
  ["webrun", { search_query: [] }],
  ["webrun", { search_query: [], open: [] }],
];

test.each([
  {
    allow: [],
    allowed: [["clocksleep"], message("/root")],
    refused: [
      bash("ls"),
      ["view_image"],
      ["new_tool"],
      ["constructor"],
      [undefined],
      message("/root/other"),
      search,
    ],
  },
  {
    allow: ["Read"],
    allowed: [bash("cat a.txt"), ["view_image"]],
    refused: [
      bash("touch a"),
      bash("cat a > b"),
      bash(["ls"]),
      patch(add("a")),
      spawn("x"),
      followUp("x"),
      ["mcp__db__get"],
      resource("db"),
    ],
  },
  {
    allow: ["Bash(npm test:*)"],
    allowed: [bash("npm test")],
    refused: [bash("cat a"), bash("npm test; ls")],
  },
  {
    allow: ["Grep", "Bash(npm test:*)"],
    allowed: [bash("npm test"), bash("cat a")],
    refused: [bash("npm i")],
  },
  {
    allow: ["Edit"],
    allowed: [patch(update("a"))],
    refused: [patch(add("a")), patch("*** Delete File: a"), patch(update("a", "b"))],
  },
  {
    allow: ["Write"],
    allowed: [patch(add("../a"))],
    refused: [patch(update("a")), patch(), ["apply_patch", {}]],
  },
  {
    allow: ["Write(docs/**)", "Edit"],
    allowed: [
      patch(add("docs/a"), update("docs/b", "docs/c")),
      patch(add("docs/a"), "+*** Delete File: src/a"),
    ],
    refused: [
      patch(add("docs/a"), add("src/a")),
      patch(add("docs/a"), " \u0085*** Delete File: src/a"),
      patch("*** Environment ID: other", add("docs/a")),
      patch(add("docs/a"), "*** Copy File: src/a"),
      patch("*** Delete File: src/a"),
      patch(update("docs/a", "src/a")),
      patch(update("src/a", "docs/a")),
      patch(add("docs/../src/a")),
      patch(add("docs/link/a")),
      patch(add("docs/link\u0085")),
    ],
  },
  {
    allow: ["Agent(x, y)"],
    allowed: [spawn("y"), followUp("task_1")],
    refused: [spawn("z"), spawn(), followUp("/root/other")],
  },
  { allow: ["WebSearch"], allowed: [search], refused: [open] },
  {
    allow: ["mcp__my-db", "mcp__wiki__get.page"],
    allowed: [["mcp__my_db__put"], ["mcp__wiki__get_page"]],
    refused: [["mcp__my_db2__put"], ["mcp__wiki__get_pages"], resource("my-db")],
  },
  {
    allow: "all",
    deny: ["Write", "Bash(rm:*)", "mcp__my-db", "mcp__wiki__put"],
    allowed: [bash("ls"), patch(update("a")), spawn(), open, ["mcp__wiki__get"], resource("wiki")],
    refused: [
      bash("rm a"),
      patch(add("a")),
      ["mcp__my_db__get"],
      ["mcp__wiki__put"],
      ["mcp__wiki__put_0123456789ab"],
      resource("my-db"),
      ["list_mcp_resources"],
      ["new_tool"],
    ],
  },
])("an agent with $allow is held to it", ({ allow, deny = [], allowed, refused }) => {
  const { root, path } = project({ "docs/a": "", "src/a": "" });
  symlinkSync("../src", path("docs/link"));
  const isRefused = ([tool_name, tool_input]) =>
    !!judgeCodex({ tool_name, tool_input }, { tools: { allow, deny }, root, cwd: root });
  expect(allowed.filter(isRefused)).toEqual([]);
  expect(refused.filter((call) => !isRefused(call))).toEqual([]);
});
