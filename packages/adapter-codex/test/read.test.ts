import { describe, expect, test } from "vitest";
import { codex } from "../src/index.js";

const CONFIG = ".codex/config.toml";
const FILE = ".codex/agents/a.toml";
const VALID = 'name = "a"\ndescription = "d"\ndeveloper_instructions = "p"\n';

function run(step, files) {
  const diagnostics = [];
  const readFile = (path) => (path in files ? { file: path, path, text: files[path] } : undefined);
  const context = { readFile, report: (found) => diagnostics.push(found) };
  const agents = Object.keys(files)
    .filter((path) => /^(\.codex\/)?(agents\/|config)/.test(path))
    .flatMap((path) => codex.reader[step](readFile(path), context));
  return { agents, diagnostics };
}

const ROLES = {
  [CONFIG]: `[agents]
max_depth = 2
[agents.in_folder]
description = "From the table"
nickname_candidates = ["Ada"]
config_file = "./agents/in-folder.toml"
[agents.outside]
config_file = "../roles/shared.toml"
[agents.twin]
config_file = "../roles/shared.toml"
[agents.renamed]
description = "Loses"
config_file = "agents/a.toml"
[agents.bare]
description = "No file"
`,
  ".codex/agents/in-folder.toml": 'developer_instructions = "p"',
  [FILE]: VALID,
  "roles/shared.toml": 'description = "From the file"\nmodel = "gpt-5.5"',
};

describe("read", () => {
  test.each([
    ['sandbox_mode = "read-only"', { tools: ["Read", "Grep", "Glob", "WebSearch"] }],
    ['sandbox = "read-only"', { tools: ["Read", "Grep", "Glob", "WebSearch"] }],
    ['default_permissions = ":read-only"', { tools: ["Read", "Grep", "Glob", "WebSearch"] }],
    ['sandbox_mode = "read-only"\nweb_search = "disabled"', { tools: ["Read", "Grep", "Glob"] }],
    ['web_search = "disabled"', { disallowed_tools: ["WebFetch", "WebSearch"] }],
    ["features.shell_tool = false", { tools: ["Write", "Edit", "WebSearch"] }],
    ['sandbox_mode = "read-only"\nweb_search = "disabled"\nfeatures.shell_tool = false', { tools: [] }],
    [
      'mcp_servers.db = { command = "db", disabled_tools = ["drop"] }',
      { disallowed_tools: ["mcp__db__drop"] },
    ],
    ['sandbox_mode = "workspace-write"', {}],
  ])("%j means %j", (lines, fields) => {
    expect(run("read", { [FILE]: VALID + lines }).agents[0].fields).toEqual({
      name: "a",
      description: "d",
      ...fields,
    });
  });

  test("keys that the tools do not bring back are kept", () => {
    const lines =
      'model = "inherit"\nsandbox_mode = "read-only"\nweb_search = "live"\nfeatures = { shell_tool = false, apps = false }';
    const [{ keys, restriction }] = run("read", { [FILE]: VALID + lines }).agents;
    expect(keys).toEqual({ web_search: "live", features: { shell_tool: false, apps: false } });
    expect(restriction.keys.sandbox_mode).toBe("read-only");
  });

  test.each([
    'sandbox_mode = "readonly"',
    "web_search = false",
    'features.shell_tool = "no"',
    "shell_tool = false",
    'tools = ["Read"]',
    "sandbox_mode = read-only",
  ])("%j is an error at its line, and gives no agent", (line) => {
    const { agents, diagnostics } = run("read", { [FILE]: VALID + line });
    expect(agents).toEqual([]);
    expect(diagnostics).toMatchObject([{ severity: "error", file: FILE, line: 4 }]);
  });

  test("each registered role is read once, with all that defines it", () => {
    const { agents, diagnostics } = run("read", ROLES);
    const partsOf = ({ parts }) => parts.map(({ path, entry }) => (entry ? `${path}#${entry}` : path));
    expect(agents.map((agent) => [agent.fields.name, agent.fields.description, ...partsOf(agent)])).toEqual([
      ["outside", "From the file", "roles/shared.toml", `${CONFIG}#outside`],
      ["twin", "From the file", "roles/shared.toml", `${CONFIG}#twin`],
      ["bare", "No file", `${CONFIG}#bare`],
      ["in_folder", "From the table", ".codex/agents/in-folder.toml", `${CONFIG}#in_folder`],
      ["a", "d", FILE, `${CONFIG}#renamed`],
    ]);
    expect(agents[3].keys).toEqual({ nickname_candidates: ["Ada"] });
    expect(diagnostics).toEqual([]);
  });

  test.each(["agents/gone.toml", "../../a.toml", "/a.toml", "config.toml"])(
    "a role with config_file %s is an error",
    (path) => {
      const { agents, diagnostics } = run("read", {
        [CONFIG]: `[agents.x]\nconfig_file = "${path}"`,
        "a.toml": VALID,
      });
      expect(agents).toEqual([]);
      expect(diagnostics).toMatchObject([{ code: "unreadable", file: CONFIG, line: 2 }]);
    },
  );
});

describe("what Codex finds", () => {
  test("registered roles, once each", () => {
    expect(run("identify", ROLES).agents.map(({ name }) => name)).toEqual([
      "in_folder",
      "outside",
      "twin",
      "a",
      "bare",
    ]);
  });

  test("roles in $CODEX_HOME", () => {
    const files = {
      "config.toml": '[agents.x]\nconfig_file = "agents/b.toml"',
      "agents/b.toml": 'description = "d"',
    };
    expect(run("identify", files).agents).toEqual([{ name: "x", description: "d" }]);
  });

  test.each([
    'name = "a"\ndescription = "d"',
    `${VALID}reasoning_effort = "high"`,
    `${VALID}model_verbosity = "xhigh"`,
    "name =",
  ])("not %j, with a warning", (text) => {
    expect(run("identify", { [FILE]: text })).toMatchObject({
      agents: [],
      diagnostics: [{ severity: "warning" }],
    });
  });

  test("the nearest folder first, and $CODEX_HOME in place of home", () => {
    const roots = (env) =>
      codex.reader.search({ folders: ["/h/p/q", "/h/p", "/h"], home: "/h", env }).map(({ root }) => root);
    expect(roots({})).toEqual(["/h/p/q", "/h/p", "/h"]);
    expect(roots({ CODEX_HOME: "/c" })).toEqual(["/h/p/q", "/h/p", "/c"]);
  });
});
