import { compile } from "@rolecast/compiler";
import { describe, expect, test } from "vitest";
import { frontmatterOf } from "../../../test/support/formats.js";
import { agent, skill } from "../../../test/support/project.js";
import { gemini } from "../src/index.js";

const settingsWith = (...servers) => ({
  ".gemini/settings.json": `// ours\n${JSON.stringify({ mcpServers: Object.fromEntries(servers.map((name) => [name, { url: "http://localhost" }])) })}`,
});

async function emit(keys, { body, more, projectFiles } = {}) {
  const sources = { "agents/a.md": agent(keys, body), ...more };
  const result = await compile({ sources, projectFiles, adapters: [gemini] });
  const content = result.files.find(({ path }) => path.startsWith(".gemini/agents/"))?.content;
  return { ...result, content, ...(content && frontmatterOf(content)), row: result.agents[0] };
}

function call(method, text, { name = "a.md", files = {} } = {}) {
  const diagnostics = [];
  const fileAt = (path, content) => content && { file: path, path, text: content };
  const context = { readFile: (path) => fileAt(path, files[path]), report: (one) => diagnostics.push(one) };
  return { result: gemini.reader[method](fileAt(`.gemini/agents/${name}`, text), context), diagnostics };
}
const named = (keys, body) => agent(`name: a\n${keys}`, body);
const read = (keys, options) => call("read", named(keys), options).result;
const own = (keys) => `targets: { gemini: { ${keys} } }`;

describe("tools", () => {
  test.each([
    [{ a: { tools: ["read_file", "run_shell_command"] } }, "widened", ["shell"]],
    [{ a: { mcpServers: { db: { command: "db" } } } }, "widened", ["mcp"]],
    [{ a: { enabled: true }, b: { tools: ["*"] } }, "enforced", []],
  ])("with the overrides %j in the project's settings, an agent is %s", async (overrides, status, gains) => {
    const projectFiles = { ".gemini/settings.json": JSON.stringify({ agents: { overrides } }) };
    const { row } = await emit("tools: Read", { projectFiles });
    expect(row).toMatchObject({ status, gains });
    if (status === "widened") expect(row.cause).toContain("agents.overrides");
  });

  test.each([
    ["", undefined, "open", []],
    ["tools: []", [], "enforced", []],
    ["tools: Read, Grep, Glob", ["read_file", "grep_search", "glob", "list_directory"], "enforced", []],
    ["tools: mcp__db__run_query", ["mcp_db_run_query"], "enforced", []],
    ["tools: mcp__db", ["mcp_db_*"], "enforced", []],
    ["tools: Agent, LSP", [], "enforced", []],
    ["tools: Bash(git diff:*)", ["run_shell_command"], "widened", ["shell"]],
    ["tools: Read, Bash\ndisallowed_tools: Bash(rm:*)", ["read_file"], "enforced", []],
    ["tools: mcp__db\ndisallowed_tools: mcp__db__drop", [], "enforced", []],
    [`tools: Read\n${own("tools: [write_file]")}`, ["write_file"], "widened", ["write"]],
    [`disallowed_tools: Write\n${own("tools: [write_file, glob]")}`, ["glob"], "enforced", []],
    [`disallowed_tools: mcp__db\n${own("tools: [mcp_*, mcp_db_a, mcp_x_a]")}`, ["mcp_x_a"], "enforced", []],
    [`tools: Read\n${own("mcp_servers: { db: { command: x } }")}`, ["read_file"], "widened", ["mcp"]],
    [
      `tools: mcp__db__a\n${own("mcp_servers: { db: { include_tools: [a] } }")}`,
      ["mcp_db_a"],
      "enforced",
      [],
    ],
  ])("%j gives %j", async (source, tools, status, gains) => {
    const { keys, row } = await emit(source);
    expect(keys.tools).toEqual(tools);
    expect(row).toMatchObject({ status, gains });
  });

  test("a denial wins over a wildcard in the host's own list", async () => {
    const { keys, row } = await emit(`disallowed_tools: Bash\n${own("tools: ['*']")}`);
    expect(keys.tools).toEqual(expect.arrayContaining(["write_file", "mcp_*"]));
    expect(keys.tools).not.toContain("run_shell_command");
    expect(row.status).toBe("enforced");
  });

  test("denying one server takes all that could reach it, and says so", async () => {
    const { keys, row } = await emit("disallowed_tools: mcp__db");
    expect(keys.tools.filter((name) => name.includes("mcp"))).toEqual([]);
    expect(row.lost).toContain("mcp__*");
  });

  test("a denial wins over the agent's own servers", async () => {
    const servers = own("mcp_servers: { db: { command: x }, web: { command: y } }");
    const { keys, row } = await emit(`disallowed_tools: mcp__db__drop, mcp__web\n${servers}`);
    expect(keys.mcp_servers).toEqual({ db: { command: "x", exclude_tools: ["drop"] } });
    expect(row.status).toBe("enforced");
  });

  test.each([
    ["mcp__my_db", ["my_db"], []],
    ["mcp__my_db__query", [], []],
    ["mcp__my_db__query", ["my_db"], ["mcp_my_db_query"]],
    ["mcp__my_db__query", ["my", "my_db"], []],
    ["mcp__my__db_query", ["my_db"], []],
    [`mcp__db__${"x".repeat(60)}`, [], []],
  ])("%s, among the servers %j, opens no other server", async (rule, servers, tools) => {
    const { keys, row } = await emit(`tools: ${rule}`, { projectFiles: settingsWith(...servers) });
    expect(keys.tools).toEqual(tools);
    expect(row).toMatchObject({ status: "enforced", lost: tools.length > 0 ? [] : [rule] });
  });
});

describe("the file", () => {
  test("holds only Gemini's own names and keys", async () => {
    const source = `title: A\ntools: Read, Skill\nskills: [{ id: style }]\ncolor: red\nmodel: sonnet\nmaxTurns: 3\n${own("temperature: 0, extra: { triggers: [x] }")}`;
    const { keys, files, row } = await emit(source, { more: { "skills/style/SKILL.md": skill("style") } });
    expect(keys).toEqual({
      name: "a",
      description: "An agent",
      display_name: "A",
      tools: ["read_file", "activate_skill"],
      max_turns: 3,
      temperature: 0,
    });
    expect(files.map(({ path }) => path)).toContain(".agents/skills/style/SKILL.md");
    expect(row.notes.join()).toMatch(/teammate must approve/);
  });

  test.each([
    "tools: [Read]",
    "tools: read_file",
    "tools: [run_shell_command(git)]",
    "tools: [mcp_my_db_*]",
    "max_turns: 1.5",
    "kind: remote",
    "model: sonnet",
    "mcp_servers: { db: { type: stdio } }",
    "mcp_servers: { db: { env: { PORT: 1 } } }",
    "template_variables: [HOME]",
  ])("is not written with %s", async (key) => {
    expect((await emit(own(key))).diagnostics).toMatchObject([{ code: "invalid-value", severity: "error" }]);
  });

  test.each([
    ["Code Reviewer", "code-reviewer"],
    ["generalist", "_generalist"],
    ["评审", "u8bc4u5ba1"],
  ])("calls %s %s", async (name, written) => {
    const { keys, diagnostics } = await emit(`name: ${name}`);
    expect(keys.name).toBe(written);
    expect(diagnostics).toMatchObject([{ code: "changed-text", severity: "warning" }]);
  });
});

describe("variables", () => {
  test.each([
    ["echo ${HOME} ${1}", "echo ${HOME:-} ${1:-}"],
    ["```bash\nrm ${file}\n```\n`${file}`", "```bash\nrm ${file:-}\n```\n`${file }`"],
    ["```ts\n`${URL}?q=${query}`\n```", "```ts\n`${URL }?q=${query }`\n```"],
    ["${A} ${B:-} ${c }", "${A:-} ${B:-} ${c }"],
  ])("%j is reworded, and read back as it was", async (body, written) => {
    const result = await emit("", { body });
    expect(result.body).toBe(written);
    expect(result.diagnostics).toMatchObject([{ code: "changed-text", severity: "warning" }]);
    expect(call("read", result.content).result.prompt.trim()).toBe(body);
  });

  test("text that Gemini leaves alone is unchanged", async () => {
    const body = "$HOME ${a.b} ${HOME:-x} ${{ secrets.TOKEN }}";
    expect(await emit("", { body })).toMatchObject({ body, diagnostics: [] });
  });

  test("Gemini's own stay live in an agent that came from it", async () => {
    const body = "Answer ${query} in ${HOME}.";
    const { keys } = call("read", named("", body)).result;
    const written = await emit(`targets: ${JSON.stringify({ gemini: keys })}`, { body });
    expect(written.body).toBe("Answer ${query} in ${HOME:-}.");
    expect(Object.keys(written.keys)).toEqual(["name", "description"]);
  });
});

describe("read", () => {
  test.each([
    ["", undefined],
    ["tools: ['*']", undefined],
    ["tools: []", []],
    ["tools: [read_many_files, search_file_content, mcp_db_*]", ["Read", "Grep", "mcp__db"]],
    ["tools: [Read, Bash, mcp__db__query]", ["Read", "Bash", "mcp__db__query"]],
    ["tools: search_files, list_files, replace_in_file", ["Grep", "Glob", "Edit"]],
    ["tools: [run_shell_command(git)]", ["Bash(git:*)"]],
    ["tools: [linear_list_teams, invoke_agent]", []],
    ["allowed-tools: Read", ["Read"]],
    ["tools: [read_file, replace]\nallowedTools: [read_file]", ["Read"]],
    ["tools: [read_file]\nmcp_servers: { db: { include_tools: [a] } }", ["Read", "mcp__db__a"]],
  ])("%j means %j", (keys, tools) => {
    expect(read(keys).fields.tools).toEqual(tools);
  });

  test("keeps a list that the portable tools would not bring back", () => {
    expect(read("tools: [read_file]").restriction.isExact).toBe(true);
    expect(read("tools: [glob]").restriction).toEqual({ keys: { tools: ["glob"] }, isExact: false });
  });

  test("takes a deny list, which Gemini has no key for", () => {
    expect(read("disallowedTools: [write_file]").fields.disallowed_tools).toEqual(["Write"]);
  });

  test("finds a server's name in the settings", () => {
    const { fields } = read("tools: [mcp_my_db_query]", { files: settingsWith("my_db") });
    expect(fields.tools).toEqual(["mcp__my_db__query"]);
  });

  test("sorts portable fields from Gemini's keys", () => {
    const { fields, keys } = read("kind: local\ndisplay_name: A\nmax_turns: 3\nmodel: flash");
    expect(fields).toEqual({ name: "a", description: "An agent", title: "A", max_turns: 3 });
    expect(keys).toEqual({ model: "flash" });
  });

  test.each([
    ["tools: { read_file: true }", "a.md", "invalid-value"],
    ["kind: remote", "a.md", "not-converted"],
    ["", "_a.md", "not-an-agent"],
  ])("%j in %s gives no agent", (keys, name, code) => {
    expect(call("read", named(keys), { name })).toMatchObject({ result: undefined, diagnostics: [{ code }] });
  });

  test("claims a loose file only for what Gemini alone has", () => {
    const claims = (keys) => call("recognises", named(keys)).result;
    expect(["tools: [read_file, glob]", "kind: local"].map(claims)).toEqual([true, true]);
    expect(["", "tools: []", "tools: [Read, read_file]"].some(claims)).toBe(false);
  });
});

describe("discovery", () => {
  test("looks in the current folder, then at home", () => {
    const places = gemini.reader.search({ folders: ["/p/sub", "/p"], home: "/h", env: {} });
    expect(places.map(({ root }) => root)).toEqual(["/p/sub", "/h"]);
    const moved = gemini.reader.search({ folders: ["/g"], home: "/h", env: { GEMINI_CLI_HOME: "/g" } });
    expect(moved).toMatchObject([{ root: "/g", level: "user" }]);
  });

  test.each([
    [named("color: red"), "a.md", /unknown key "color"/],
    [named("tools: [Read]"), "a.md", /"tools" must be/],
    [named("display_name: a: b"), "a.md", /not valid YAML/],
    [agent("name: generalist"), "a.md", /built-in/],
    [named(""), "team/a.md", /sub-folder/],
  ])("warns of %j in %s, which Gemini refuses", (text, name, reason) => {
    expect(call("identify", text, { name })).toMatchObject({
      result: [],
      diagnostics: [{ severity: "warning", message: expect.stringMatching(reason) }],
    });
  });

  test("lists an agent that cannot start, with a warning", () => {
    const { result, diagnostics } = call("identify", named("", "${HOME}"));
    expect(result).toEqual([{ name: "a", description: "An agent" }]);
    expect(diagnostics[0].message).toMatch(/cannot start/);
  });
});
