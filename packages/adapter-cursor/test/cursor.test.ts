import { compile } from "@rolecast/compiler";
import { expect, test } from "vitest";
import { frontmatterOf } from "../../../test/support/formats.js";
import { agent } from "../../../test/support/project.js";
import { cursor } from "../src/index.js";

async function emit(keys) {
  const result = await compile({ sources: { "agents/a.md": agent(keys) }, adapters: [cursor] });
  return { ...result, ...frontmatterOf(result.files[0].content), row: result.agents[0] };
}

function call(method, text, path = ".cursor/agents/a.md") {
  const diagnostics = [];
  const context = { readFile: () => undefined, report: (found) => diagnostics.push(found) };
  return { found: cursor.reader[method]({ file: path, path, text }, context), diagnostics };
}
const read = (keys) => call("read", agent(keys));

const KEPT = ["shell", "web", "spawn", "mcp"];
const SWITCHED_OFF = "targets: { cursor: { readonly: false } }";

test.each([
  ["", undefined, "open", []],
  ["tools: Read, Grep", true, "widened", KEPT],
  ["tools: []", true, "widened", ["read", ...KEPT]],
  ["tools: Read, Edit", undefined, "widened", KEPT],
  ["tools: Read, Write(docs/**)", undefined, "widened", ["write", ...KEPT]],
  ["disallowed_tools: Write, Edit", true, "enforced", []],
  ["disallowed_tools: Write(.env)", true, "enforced", []],
  ["disallowed_tools: Bash", undefined, "widened", ["shell"]],
  [`tools: Read\n${SWITCHED_OFF}`, false, "widened", ["write", ...KEPT]],
  [`disallowed_tools: Edit\n${SWITCHED_OFF}`, true, "enforced", []],
])("%j has readonly: %s", async (keys, readonly, status, gains) => {
  const result = await emit(keys);
  expect(result.keys.readonly).toBe(readonly);
  expect(result.keys.tools).toBeUndefined();
  expect(result.row).toMatchObject({ status, gains });
});

test("an agent with Bash and no editing tool is told what its shell loses", async () => {
  expect((await emit("tools: Read, Bash")).row.lost).toEqual(["shell commands that change state"]);
});

test("the name, model and background are in Cursor's form", async () => {
  const { keys, diagnostics } = await emit(
    "name: Code Reviewer\nmodel: gpt-5[effort=high]\nbackground: true",
  );
  expect(keys).toMatchObject({ name: "code-reviewer", model: "gpt-5[effort=high]", is_background: true });
  expect(diagnostics).toMatchObject([{ code: "changed-text" }]);
  expect((await emit("model: opus")).keys.model).toBeUndefined();
});

test.each([
  // The keys; the portable tools; the switch after a build; whether that must be kept; what Cursor denies now.
  ["readonly: false", undefined, false, true, undefined],
  ["readonly: true", ["Read", "Grep", "Glob"], true, true, undefined],
  ["read_only: yes", ["Read", "Grep", "Glob"], true, true, false],
  ["tools: Read, Shell, Write, ReadLints\nreadonly: true", ["Read"], true, true, true],
  ["tools: Read", ["Read"], true, true, false],
  ["tools: Read, Shell", ["Read", "Bash"], false, false, false],
  ["tools: Read\nreadonly: false", ["Read"], false, false, false],
  ["tools: [Unheard]", [], true, true, false],
])("%j is read as %j", (keys, tools, readonly, isExact, deniesWriting) => {
  const { fields, restriction, asItStands } = read(keys).found;
  expect(fields.tools).toEqual(tools);
  expect(restriction).toEqual({ keys: { readonly }, isExact });
  expect(asItStands?.grant.deny.includes("Write")).toBe(deniesWriting);
});

test("a deny list is taken as meant, with a warning", () => {
  expect(read("disallowedTools: Shell")).toMatchObject({
    found: { fields: { disallowed_tools: ["Bash"] }, asItStands: { grant: { deny: [] } } },
    diagnostics: [{ code: "unknown-key", severity: "warning" }],
  });
});

test.each(["readonly: maybe", "readonly:", "tools: { read: true }"])("%s gives no agent", (keys) => {
  expect(read(keys)).toMatchObject({ found: undefined, diagnostics: [{ severity: "error" }] });
});

test("a model stays Cursor's, unless it inherits", () => {
  expect(read("model: fast\nis_background: true").found).toMatchObject({
    keys: { model: "fast" },
    fields: { background: true },
  });
  expect(read("model: inherit").found.keys).toEqual({});
});

test("a file without frontmatter is an agent, and a README is not", () => {
  expect(call("identify", "Do it.").found).toEqual([{ name: "a", description: "" }]);
  expect(call("read", "About.", ".cursor/agents/README.md").found).toBeUndefined();
});

test("a loose file is Cursor's only by its frontmatter", () => {
  const recognises = (text) => cursor.reader.recognises({ file: "a.md", path: "a.md", text });
  expect(recognises(agent("readonly: true"))).toBe(true);
  expect(recognises(agent("tools: Read", "readonly: true"))).toBe(false);
});

test("Cursor's own folder comes before those that it borrows", () => {
  const paths = [".cursor/agents", ".claude/agents", ".codex/agents"];
  expect(cursor.reader.search({ folders: ["/h/p", "/h"], home: "/h", env: {} })).toEqual([
    { root: "/h/p", paths, level: "project" },
    { root: "/h", paths, level: "user" },
  ]);
});
