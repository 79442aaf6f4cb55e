import { compile } from "@rolecast/compiler";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { agent, skill } from "../../../test/support/project.js";
import { clawft } from "../src/index.js";

async function emit(keys, body, more) {
  const result = await compile({
    sources: { "agents/a.md": agent(keys, body), ...more },
    adapters: [clawft],
  });
  const content = result.files.find(({ path }) => path === ".clawft/agents/a.yaml")?.content;
  return { ...result, content, keys: content && parse(content), row: result.agents[0] };
}

function call(method, text, { name = "a.yaml", beside = [] } = {}) {
  const diagnostics = [];
  const path = `.clawft/agents/${name}`;
  const readFile = (other) => (beside.some((one) => other.endsWith(one)) ? { path: other } : undefined);
  const context = { readFile, report: (one) => diagnostics.push(one) };
  return { result: clawft.reader[method]({ file: path, path, text }, context), diagnostics };
}
const definition = (keys) => JSON.stringify({ name: "a", description: "An agent", ...keys });
const read = (keys) => call("read", definition(keys)).result;

/** clawft's `render_template`. */
function render({ system_prompt, variables = {} }, args = "lang two") {
  const valueFor = (key) => (/^\+?\d+$/.test(key) ? args.split(" ")[key - 1] : variables[key]);
  return system_prompt
    .replaceAll("$ARGUMENTS", args)
    .replace(/\$\{([^}]*)\}/g, (_, key) => valueFor(key) ?? "");
}

describe("emit", () => {
  test.each([
    ["", undefined, "open"],
    ["tools: Read, Bash(git:*), mcp__db__query", ["read_file", "exec_shell", "db__query"], "widened"],
    ["allowed_tools: [read_file, memory_read]", ["read_file", "memory_read"], "widened"],
    ["tools: []", undefined, "widened"],
    ["tools: Grep, mcp__db", undefined, "widened"],
    [
      "disallowed_tools: Bash\ntargets: { clawft: { allowed_tools: [spawn, message] } }",
      ["message"],
      "widened",
    ],
  ])("%j shows %j, and is %s", async (source, tools, status) => {
    const { keys, row } = await emit(source);
    expect(keys.allowed_tools).toEqual(tools);
    expect(row.status).toBe(status);
  });

  test("a file of 10,240 bytes is written, and a longer one skipped", async () => {
    const frame = "name: a\ndescription: An agent\nsystem_prompt: x\n".length;
    const body = `x${"é".repeat(5000)}${"x".repeat(240 - frame)}`;
    expect(Buffer.byteLength((await emit("", body)).content)).toBe(10_240);
    expect(await emit("", `${body}x`)).toMatchObject({
      files: [],
      row: { status: "skipped" },
      diagnostics: [{ code: "skipped", severity: "warning" }],
    });
  });

  test("a skill on demand stays out of the file", async () => {
    const more = { "skills/long/SKILL.md": skill("long", "x".repeat(20_000)) };
    const { keys, files } = await emit("skills: [{ id: long }]", "Work.", more);
    expect(keys.system_prompt).toContain(".clawft/skills/long/SKILL.md");
    expect(files).toHaveLength(2);
  });

  test("takes a provider's model, and no alias", async () => {
    expect((await emit("model: openai/gpt-5")).keys.model).toBe("openai/gpt-5");
    expect((await emit("model: sonnet")).keys.model).toBeUndefined();
  });

  test.each([
    ["targets: { clawft: { model: 'a/b[1m]' } }", ""],
    ["model: sonnet", "models: { clawft: { sonnet: 'a/b[1m]' } }"],
    ["max_turns: 4294967296", ""],
    ["targets: { clawft: { variables: { a: [b] } } }", ""],
  ])("refuses %j, for which clawft would skip the file", async (keys, config) => {
    const { diagnostics } = await emit(keys, "Work.", { "config.yaml": config });
    expect(diagnostics).toMatchObject([{ code: "invalid-value", severity: "error" }]);
  });
});

describe("templates", () => {
  test.each([
    "echo ${HOME:-x} ${0} ${} ${ARGUMENTS}",
    "${{ secrets.TOKEN }}",
    "${a${b}} $${c}",
    "$${}{HOME} $${x}{HOME}",
    "${open\n---\nclosed} ${never",
  ])("%j survives clawft, and is read back", async (body) => {
    const { keys, content } = await emit("", body);
    expect(render(keys)).toBe(body);
    expect(call("read", content)).toMatchObject({ result: { prompt: body }, diagnostics: [] });
  });

  test("arguments are still filled in", async () => {
    const { keys } = await emit("", "$ARGUMENTS, ${2}, ${DIR:-${1}}");
    expect(render(keys)).toBe("lang two, two, ${DIR:-lang}");
  });

  test.each([
    "${lang} ${n} ${1} $ARGUMENTS",
    "${v} ${missing}.",
    "${$ARGUMENTS} ${a${lang}}",
    "$${x}{HOME} ${HOME}.",
    "$${x}{lang} $${x}{1} $${x}{PATH}",
  ])("%j renders the same after an import", async (system_prompt) => {
    const original = { system_prompt, variables: { lang: "Rust", n: 3, v: "$ARGUMENTS ${1}", 1: "one" } };
    const { fields, keys, prompt } = read(original);
    const source = `variables: ${JSON.stringify(fields.variables ?? {})}\ntargets: ${JSON.stringify({ clawft: keys })}`;
    expect(render((await emit(source, prompt)).keys)).toBe(render(original));
  });

  test("plain variables are for every host", () => {
    const { fields, keys } = read({ system_prompt: "${lang}", variables: { lang: "Rust" } });
    expect([fields.variables, keys]).toEqual([{ lang: "Rust" }, {}]);
  });
});

describe("read", () => {
  test.each([
    [{}, undefined],
    [{ allowed_tools: [] }, undefined],
    [{ allowed_tools: ["read_file", "spawn", "db__query"] }, ["Read", "Bash", "mcp__db__query"]],
    [{ allowed_tools: ["memory_read", "nosuch"] }, []],
    [{ tools: ["Read"], allowed_tools: [] }, ["Read"]],
  ])("%j means %j, and grants everything", (keys, tools) => {
    const { fields, asItStands } = read(keys);
    expect(fields.tools).toEqual(tools);
    expect(asItStands.grant.allow).toBe("all");
  });

  test("sorts portable fields from clawft's keys", () => {
    expect(read({ model: "a/b", max_turns: 3, skills: ["style"], system_prompt: "Work." })).toMatchObject({
      fields: { name: "a", max_turns: 3, skills: [{ id: "style", preloaded: true }] },
      keys: { model: "a/b" },
      prompt: "Work.",
    });
  });

  test("a folder gives the name that its file lacks", () => {
    expect(call("read", "description: x", { name: "scout/agent.yml" }).result.fields.name).toBe("scout");
  });

  test.each([
    [definition({ allowed_tools: { read_file: true } }), {}, "invalid-value"],
    ["port: 80", {}, "not-an-agent"],
    [definition(), { name: "a/notes.yaml" }, "not-an-agent"],
    [definition(), { name: "team/a/agent.yaml" }, "not-an-agent"],
    [definition(), { name: "a/agent.json", beside: ["a/agent.yml"] }, "not-an-agent"],
  ])("%s at %j gives no agent", (text, options, code) => {
    expect(call("read", text, options)).toMatchObject({ result: undefined, diagnostics: [{ code }] });
  });

  test("claims a loose file only for clawft's keys", () => {
    expect(call("recognises", definition({ system_prompt: "x" })).result).toBe(true);
    expect(call("recognises", definition(), { name: "package.json" }).result).toBe(false);
  });
});

describe("discovery", () => {
  test("the workspace comes before the user", () => {
    const places = clawft.reader.search({ folders: ["/h/p", "/h"], home: "/h", env: {}, exists: () => true });
    expect(places).toMatchObject([
      { root: "/h/p", level: "project" },
      { root: "/h", level: "user" },
    ]);
  });

  test("lists an agent by its name, whatever other keys it has", () => {
    const { result } = call("identify", definition({ color: "red", model: null }), { name: "b/agent.json" });
    expect(result).toEqual([{ name: "a", description: "An agent" }]);
  });

  test.each([
    ["description: x", "a.yaml", /no name/],
    ["name: a\ndescription: x", "a.json", /not valid JSON/],
    [definition({ model: "a;b" }), "a.yaml", /"model" must be/],
    [definition({ system_prompt: "x".repeat(10_240) }), "a.yaml", /10,240/],
  ])("warns of a file that clawft refuses (%#)", (text, name, reason) => {
    expect(call("identify", text, { name })).toMatchObject({
      result: [],
      diagnostics: [{ severity: "warning", message: expect.stringMatching(reason) }],
    });
  });
});
