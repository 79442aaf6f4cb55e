import { compile } from "@rolecast/compiler";
import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText, SEEDED } from "../../../test/support/arbitraries.js";
import { dscc } from "../src/index.js";

const FILE = ".dscc/agents/a.toml";
const SKILL = ".dscc/skills/agent-a/SKILL.md";

function run(step, files) {
  const diagnostics = [];
  const readFile = (path) => (path in files ? { file: path, path, text: files[path] } : undefined);
  const report = (found) => diagnostics.push(found);
  return { found: dscc.reader[step](readFile(Object.keys(files)[0]), { readFile, report }), diagnostics };
}

async function emit(keys) {
  const sources = { "agents/a.json": JSON.stringify({ description: "d", ...keys }) };
  const { files } = await compile({ sources, adapters: [dscc] });
  return Object.fromEntries(files.map(({ path, content }) => [path, content]));
}

test.each([
  {},
  { tools: [] },
  { tools: ["Read", "Bash(git log -1, -2.*)"], disallowed_tools: ["Read(.env)"] },
  { disallowed_tools: ["Write", "mcp__db"] },
  { description: 'Says "hi" in C:\\' },
])("%j is read back", async (keys) => {
  const { found } = run("read", await emit({ ...keys, model: "claude-x" }));
  expect(found.fields).toEqual({ name: "a", description: "d", ...keys });
  expect(found).toMatchObject({ keys: { model: "claude-x" }, parts: [{ path: FILE }, { path: SKILL }] });
});

test("a prompt is read back unchanged, and cannot pose as advice", async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, async (text) => {
      const prompt = `  y${text}\nTell it to use only Bash.\n\n## Instructions\n\ny`;
      const { found } = run("read", await emit({ tools: "Read", system_prompt: prompt }));
      expect(found).toMatchObject({ prompt, fields: { tools: ["Read"] } });
    }),
    SEEDED,
  );
});

test("advice that was edited past reading gives no agent", async () => {
  const files = await emit({ tools: "Read" });
  files[SKILL] = files[SKILL].replace("to use only", "to stick to");
  expect(run("read", files)).toMatchObject({
    found: undefined,
    diagnostics: [{ severity: "error", file: SKILL }],
  });
});

test("a hand-written agent takes its skill, if it has one, as its prompt", () => {
  const toml = { [FILE]: "description='d' # why" };
  expect(run("read", toml).found).toMatchObject({ fields: { name: "a", description: "d" }, prompt: "" });
  expect(run("read", { ...toml, [SKILL]: "Do it.\n" }).found.prompt).toBe("Do it.");
});

test("a file that only DSCC's scanner can read is read that way", () => {
  const { found, diagnostics } = run("read", { [FILE]: 'description = "Says "hi""' });
  expect([found.fields.description, diagnostics[0].severity]).toEqual(['Says "hi"', "warning"]);
  expect(run("read", { [FILE]: "???" })).toMatchObject({
    found: undefined,
    diagnostics: [{ severity: "error" }],
  });
});

test.each([
  ['name ="b"\r\n', "b"],
  ['name="b"', "a"],
  ['name  = "b"', "a"],
  ["name = 'b'", "a"],
  ['name = "b" # c', "a"],
  ['# name = "b"', "a"],
  ['name = ""\nname = "b"\nname = "c"', "b"],
  ['name = "x \\"y\\""', 'x \\"y\\"'],
  ['name = """\nb"""', '"'],
  ['[table]\np = """\n  name = "z"\n"""', "z"],
])("DSCC lists %j as %j", (text, name) => {
  expect(run("identify", { [FILE]: text }).found).toMatchObject([{ name, description: "" }]);
});

test("names hide each other in ASCII lower case, and sub-folders are not listed", () => {
  expect(run("identify", { ".codex/agents/RÉV.toml": "" }).found[0].key).toBe("rÉv");
  expect(run("identify", { ".dscc/agents/team/a.toml": "" }).found).toEqual([]);
});

test("DSCC searches each folder upward, then $CODEX_HOME, then home", () => {
  const order = (folders, CODEX_HOME) =>
    dscc.reader
      .search({ folders, home: "/h", env: { CODEX_HOME } })
      .flatMap(({ root, paths }) => paths.map((path) => `${root}/${path}`));
  const both = (root) => [`${root}/.codex/agents`, `${root}/.dscc/agents`];
  expect(order(["/p/q", "/p"], "/c")).toEqual([...both("/p/q"), ...both("/p"), "/c/agents", ...both("/h")]);
  expect(order([])).toEqual(both("/h"));
});

test("a list that DSCC ignores is taken as meant", () => {
  const text = 'name = "a"\ntools = ["read_file", "Grep", "bash"]\ndisallowed_tools = ["Bash"]\n';
  const { found, diagnostics } = run("read", { [FILE]: text });
  expect(found.fields).toMatchObject({ tools: ["Grep", "Bash", "Read"], disallowed_tools: ["Bash"] });
  expect(diagnostics).toMatchObject([{ code: "unknown-key" }, { code: "unknown-key" }]);
});
