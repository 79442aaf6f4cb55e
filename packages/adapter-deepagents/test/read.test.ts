import { compile } from "@rolecast/compiler";
import { describe, expect, test } from "vitest";
import { agent, skill } from "../../../test/support/project.js";
import { deepagents, deepagentsCode, deepagentsJs } from "../src/index.js";
import { AWKWARD, build, hostAgent, only } from "./build.js";

/** Hands a reader each of its files, as the compiler does. */
function call(method, { reader }, files) {
  const diagnostics = [];
  const readFile = (path) => (path in files ? { file: path, path, text: files[path] } : undefined);
  const context = { readFile, report: (found) => diagnostics.push(found) };
  const isRead = (path) =>
    reader.folders.some(
      (folder) =>
        path === folder ||
        (path.startsWith(`${folder}/`) && reader.files.test(path.slice(folder.length + 1))),
    );
  const found = Object.keys(files)
    .filter(isRead)
    .flatMap((path) => reader[method](readFile(path), context) ?? []);
  return { found, diagnostics };
}
const read = (adapter, files) => call("read", adapter, files);
const onDemand = (...ids) => ids.map((id) => ({ id, preloaded: false }));

describe("deepagents-code", () => {
  const PATH = ".deepagents/agents/scribe/AGENTS.md";

  test("the folder names an agent, and its skills load on demand", () => {
    const [found] = read(deepagentsCode, { [PATH]: agent("skills: a, b\nmodel: openai:gpt-5") }).found;
    expect(found.fields).toEqual({ name: "scribe", description: "An agent", skills: onDemand("a", "b") });
    expect(found.keys).toEqual({ model: "openai:gpt-5" });
    expect(found.asItStands).toBeUndefined();
  });

  test.each([
    ["[read_file, Grep, fetch_url]", ["Grep", "Read", "WebFetch"]],
    ["[delete, lookup_order]", []],
    ["[]", []],
  ])("tools: %s is taken as meant, though the host ignores it", (list, tools) => {
    const { found, diagnostics } = read(deepagentsCode, { [PATH]: agent(`tools: ${list}`) });
    expect(found).toMatchObject([{ fields: { tools }, asItStands: { grant: { allow: "all" } } }]);
    expect(diagnostics).toMatchObject([{ severity: "warning" }]);
  });

  test("a list that cannot be read gives no agent", () => {
    expect(read(deepagentsCode, { [PATH]: agent("tools: { a: 1 }") }).found).toEqual([]);
  });

  test("the host lists no loose file, and none without a description", () => {
    const { found, diagnostics } = call("identify", deepagentsCode, {
      [PATH]: agent("name: writer"),
      ".deepagents/agents/loose.md": agent(),
      ".deepagents/agents/bare/AGENTS.md": "---\nname: bare\n---\nGo.",
    });
    expect(found).toEqual([{ name: "writer", description: "An agent" }]);
    expect(diagnostics).toHaveLength(2);
  });
});

describe("the CLI's subagents folder", () => {
  const inFolder = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`.deepagents/subagents/${path}`, text]));

  test("the files of one name give one agent", () => {
    const files = inFolder({
      "scout/AGENTS.md": "---\nskills: [maps]\ntools: read_file\n---\n",
      "scout/SYSTEM.md": "Hidden.",
      "scout.md": agent("name: The Scout", "Look."),
    });
    const { found, diagnostics } = read(deepagents, files);
    expect(found).toMatchObject([
      {
        prompt: "Look.\n",
        fields: { name: "scout", title: "The Scout", tools: ["Read"], skills: onDemand("maps") },
      },
    ]);
    expect(found[0].parts.map(({ path }) => path).sort()).toEqual(Object.keys(files).sort());
    expect(diagnostics).toContainEqual(
      expect.objectContaining({ code: "not-converted", file: ".deepagents/subagents/scout/SYSTEM.md" }),
    );
  });

  test.each(["a.md", "a/SYSTEM.md", "a/system.md", "a/AGENTS.md"])("%s alone is an agent", (path) => {
    expect(read(deepagents, inFolder({ [path]: "Go." })).found).toMatchObject([
      { fields: { name: "a" }, prompt: "Go." },
    ]);
  });

  test("skills alone replace no prompt", () => {
    expect(read(deepagents, inFolder({ "scout/AGENTS.md": "---\nskills: [maps]\n---\n" }))).toMatchObject({
      found: [],
      diagnostics: [{ code: "not-an-agent" }],
    });
  });

  test("a broken AGENTS.md gives no agent", () => {
    expect(read(deepagents, inFolder({ "a.md": "Go.", "a/AGENTS.md": "---\ntools: [" })).found).toEqual([]);
  });

  test("an AGENTS.md adds its skills to the extension's agent", () => {
    const { files } = build(deepagents, [hostAgent("a", { tools: only("Read") })]);
    const { found } = read(deepagents, {
      ...files,
      ...inFolder({ "a/AGENTS.md": agent("skills: maps", "") }),
    });
    expect(found).toMatchObject([{ fields: { tools: ["Read"], skills: onDemand("maps") }, parts: [{}, {}] }]);
  });

  test("the host lists only the four that Markdown can replace", () => {
    const { found, diagnostics } = call(
      "identify",
      deepagents,
      inFolder({ "scout.md": "Go.", "mine.md": "Go." }),
    );
    expect(found).toEqual([{ name: "scout", description: "" }]);
    expect(diagnostics).toMatchObject([{ severity: "warning", file: ".deepagents/subagents/mine.md" }]);
  });
});

describe.each([deepagents, deepagentsJs])("the subagents.json of $name", (adapter) => {
  const [path] = adapter.reader.folders;
  const entry = { name: "a", description: "A", system_prompt: "Go.", skills: [], allowed_tools: "all" };
  const readEntries = (...subagents) => read(adapter, { [path]: JSON.stringify({ subagents }) });

  test("what was built is read back", () => {
    const { files } = build(adapter, [
      hostAgent("a/b", { prompt: AWKWARD, tools: only("Read", "Edit"), model: "openai:gpt-5" }),
      hostAgent("open"),
    ]);
    const [restricted, open] = read(adapter, files).found;
    expect(restricted).toMatchObject({
      fields: { name: "a/b", tools: ["Read", "Edit"] },
      keys: { model: "openai:gpt-5" },
      prompt: AWKWARD,
      restriction: { isExact: true },
    });
    expect(open.fields.tools).toBeUndefined();
  });

  test("skills come back as skills, so a build does not list them twice", async () => {
    const sources = {
      "agents/a.md": agent("skills: [{ id: style }]"),
      "skills/style/SKILL.md": skill("style"),
    };
    const { files } = await compile({ sources, adapters: [adapter] });
    const { found } = read(adapter, { [path]: files.find((file) => file.path === path).content });
    expect(found).toMatchObject([{ prompt: "Do the work.", fields: { skills: onDemand("style") } }]);
  });

  test("a name without a counterpart grants nothing", () => {
    const [found] = readEntries({ ...entry, allowed_tools: ["*", "delete"] }).found;
    expect(found).toMatchObject({
      fields: { tools: [] },
      restriction: { keys: { tools: ["delete"] }, isExact: false },
    });
  });

  test("an entry without allowed_tools is refused, and the rest are read", () => {
    expect(readEntries({ ...entry, name: "b", allowed_tools: undefined }, entry)).toMatchObject({
      found: [{ fields: { name: "a" } }],
      diagnostics: [{ severity: "error" }],
    });
    expect(read(adapter, { [path]: "{" }).diagnostics).toMatchObject([{ code: "invalid-syntax" }]);
  });
});
