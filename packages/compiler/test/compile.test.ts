import { claude } from "@rolecast/adapter-claude";
import { codex } from "@rolecast/adapter-codex";
import { cursor } from "@rolecast/adapter-cursor";
import { compile } from "@rolecast/compiler";
import { expect, test } from "vitest";

const HOOKS = ".codex/hooks.json";
const agent = (keys, body = "Work.") => `---\ndescription: An agent\n${keys}\n---\n${body}`;
const guarded = (projectFiles) =>
  compile({
    sources: { "agents/a.md": agent("tools: Read") },
    adapters: [codex],
    guards: true,
    projectFiles,
  });

test("a file that is shared with the user comes back whole, with what it held", async () => {
  const mine = { hooks: [{ type: "command", command: "npm test" }] };
  const { files } = await guarded({ [HOOKS]: JSON.stringify({ hooks: { Stop: [mine] } }) });
  const { hooks } = JSON.parse(files.find(({ path }) => path === HOOKS).content);
  expect(hooks.Stop).toEqual([mine]);
  expect(JSON.stringify(hooks.PreToolUse)).toContain("rolecast-guard");
});

test("a shared file that does not parse is an error, since the guard would be missing", async () => {
  const { diagnostics } = await guarded({ [HOOKS]: "{" });
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: "error", file: HOOKS }));
});

test("a parent's prompt for one host does not hide its child's, however the key is spelled", async () => {
  const sources = {
    "agents/a.md": agent("targets: { codex: { Prompt: The parent's. } }"),
    "agents/b.md": agent("extends: a", "The child's."),
  };
  const { files } = await compile({ sources, adapters: [codex] });
  expect(files.find(({ path }) => path.endsWith("b.toml")).content).toContain("The child's.");
});

test("two hosts may load each other's folders", async () => {
  const borrowing = (adapter, target) => ({ ...adapter, borrows: [{ ...cursor.borrows[0], target }] });
  const { agents } = await compile({
    sources: { "agents/a.md": agent("targets: { codex: false, cursor: false }") },
    adapters: [borrowing(codex, "cursor"), borrowing(cursor, "codex")],
  });
  expect(agents.map(({ status }) => status)).toEqual(["skipped", "skipped"]);
});

test("denying every tool leaves none, not those that rolecast does not know", async () => {
  const built = async (keys) =>
    (await compile({ sources: { "agents/a.md": agent(keys) }, adapters: [claude] })).files[0].content;
  const [none] = (await built("tools: []")).match(/^tools:.*$/m);
  expect((await built('disallowed_tools: "*"')).split("\n")).toContain(none);
});
