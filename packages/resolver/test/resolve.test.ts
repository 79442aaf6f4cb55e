import { builtinsFolder } from "@rolecast/builtins";
import { loadConfig, loadCustomAgents, loadLayer, readTree } from "@rolecast/loader";
import { describe, expect, test } from "vitest";
import { agent, skill } from "../../../test/support/project.js";
import { resolve } from "../src/index.js";

const fail = (found) => expect.fail(found.message);
const builtins = loadLayer(
  "built-in",
  readTree(builtinsFolder, ["agents", "skills"], { label: "" }, fail),
  fail,
);

function resolveProject(configText, sources = {}) {
  const diagnostics = [];
  const report = (found) => diagnostics.push(found);
  const config = loadConfig("config.yaml", configText, report);
  const files = Object.entries(sources).map(([path, content]) => ({ path, file: path, content }));
  const layer = loadLayer("project", files, report);
  const project = { ...layer, agents: [...layer.agents, ...loadCustomAgents(config, report)] };
  const { agents } = resolve([builtins, project], report, { config });
  return { agents, diagnostics, named: (name) => agents.find((one) => one.name === name) };
}

const custom = (keys, name = "mine") => `custom_agents:\n  ${name}: { title: T, description: D, ${keys} }\n`;
const skillsOf = ({ skills }) => skills.map(({ skill, preloaded }) => `${skill.slug}${preloaded ? "!" : ""}`);
const textOf = ({ body }) => body.map(({ text }) => text.trim()).join(" ");

describe("inheritance", () => {
  const hook = (command) => `hooks: { Stop: [{ hooks: [{ type: command, command: ${command} }] }] }`;

  test("a child replaces values, and adds to denials, hooks and the prompt", () => {
    const { named } = resolveProject("", {
      "agents/base.md": agent(
        `model: opus\ntools: Read, Bash\ndisallowed_tools: Edit\nmaxTurns: 3\n${hook("a")}`,
        "One.",
      ),
      "agents/child.md": agent(`extends: Base\nmodel: Haiku\ndisallowed_tools: bash\n${hook("b")}`, "Two."),
    });
    const child = named("child");
    expect(child).toMatchObject({
      model: "haiku",
      tools: { allow: ["Read", "Bash"], deny: ["Edit", "Bash"] },
    });
    expect(child.settings.max_turns).toBe(3);
    expect(child.settings.hooks.Stop.map(({ hooks }) => hooks[0].command)).toEqual(["a", "b"]);
    expect(textOf(child)).toBe("One. Two.");
    expect(child.origins.tools[0].locate()).toMatchObject({ file: "agents/base.md", line: 4 });
  });

  test("a file may extend the built-in that it replaces", () => {
    const { named } = resolveProject("", { "agents/explore.md": agent("extends: explore", "Ours.") });
    expect(named("explore").tools.allow).toEqual(["Read", "Grep", "Glob"]);
    expect(textOf(named("explore"))).toMatch(/.{200} Ours\.$/s);
  });

  test("a standalone custom agent gets the template, and no skills", () => {
    const [mine] = resolveProject(`skills: [react]\n${custom("tools: [Read]")}`).agents;
    expect(textOf(mine)).toMatch(/^You are a custom agent.*instructions provided\.$/);
    expect(mine.skills).toEqual([]);
  });

  test("a broken replacement does not let the built-in through", () => {
    expect(
      resolveProject("agents: [explore]", { "agents/explore.md": agent("tools: [Read") }).agents,
    ).toEqual([]);
  });

  test("clawft's names are understood under allowed_tools", () => {
    const [a] = resolveProject("", {
      "agents/a.yaml": "description: d\nallowed_tools: [read_file, db__query]",
    }).agents;
    expect(a.tools.allow).toEqual(["Read", "mcp__db__query"]);
  });
});

describe("skills", () => {
  const assigned = "agent_skills:\n  mine: { web: [{ id: react, preloaded: true }], more: [hono, react] }\n";

  test("come from the entry, else agent_skills, else the parent", () => {
    const own = resolveProject(assigned + custom("extends: web-reviewer, skills: [drizzle]"));
    expect(skillsOf(own.agents[0])).toEqual(["drizzle"]);
    expect(skillsOf(resolveProject(assigned + custom("extends: web-reviewer")).agents[0])).toEqual([
      "react!",
      "hono",
    ]);
    expect(skillsOf(resolveProject(custom("extends: web-reviewer")).agents[0])).toContain("reviewing!");
  });

  test("agent_skills replaces the defaults of a built-in", () => {
    const { agents } = resolveProject("agents: [web-pm]\nstack: { web-pm: { api: hono } }");
    expect(skillsOf(agents[0])).toEqual(["hono"]);
  });

  test("a bare name is preloaded in an agent file", () => {
    const { agents } = resolveProject("", { "agents/a.md": agent("skills: [react, { id: hono }]") });
    expect(skillsOf(agents[0])).toEqual(["react!", "hono"]);
  });

  const SPELLINGS = ["pinia (@vince)", "web/state/pinia (@vince)", "web-state-pinia"];
  test.each(SPELLINGS.flatMap((name) => SPELLINGS.map((id) => [name, id])))(
    "%s is found as %s",
    (name, id) => {
      const { agents, diagnostics } = resolveProject(custom(`tools: Read, skills: ["${id}"]`), {
        [`skills/${name}/SKILL.md`]: skill(name),
      });
      expect(diagnostics).toEqual([]);
      expect(agents[0].skills[0].skill.name).toBe(name);
    },
  );

  test("a parent folder means every skill below it", () => {
    expect(skillsOf(resolveProject(custom("tools: Read, skills: [api]")).agents[0])).toEqual([
      "drizzle",
      "hono",
    ]);
  });

  test("the author is needed only to tell two skills apart", () => {
    const sources = { "skills/a/SKILL.md": skill("vue (@ann)"), "skills/b/SKILL.md": skill("vue (@bo)") };
    expect(resolveProject("skills: [vue]", sources).diagnostics).toMatchObject([{ code: "ambiguous-skill" }]);
    const { agents } = resolveProject(custom("tools: Read, skills: [vue (@bo), vue (@ann)]"), sources);
    expect(skillsOf(agents[0])).toEqual(["vue-bo", "vue"]);
  });
});

describe("mistakes", () => {
  const many = `custom_agents:\n${Array.from({ length: 21 }, (_, n) => `  a${n}: { title: T, description: D, tools: Read }`).join("\n")}`;

  test.each([
    [
      custom("extends: reviewer-typo"),
      'extends unknown agent "reviewer-typo"',
      "api-reviewer, cli-reviewer, web-reviewer",
    ],
    [custom("model: sonnet"), "requires 'tools' when not extending", "extends: web-developer"],
    [custom("tools: []"), "requires 'tools' when not extending", "extends: web-developer"],
    [custom("tools: Read", "web-reviewer"), "uses same name as built-in agent", "Choose a unique name"],
    ["custom_agents: { a: { description: D, tools: Read } }", "requires 'title'", "title:"],
    [
      `${custom("tools: Read")}  b: { title: T, description: D, extends: mine }`,
      "another custom agent",
      "built-in",
    ],
    [custom("tools: [Raed]"), 'Unknown tool "Raed"', 'Did you mean "Read"'],
    [custom("tools: Read, skills: [raect]"), 'Unknown skill "raect"', 'Did you mean "react"'],
    [custom("tools: Read, model: sonet"), 'Unknown model "sonet"', 'Did you mean "sonnet"'],
    [custom("tools: Read, permission_mode: plann"), "cannot be", 'Did you mean "plan"'],
    [custom("allowed_tools: []"), "means all tools in clawft", "tools: []"],
    ["agents: [web-develper]", "Unknown agent", 'Did you mean "web-developer"'],
    [many, "the limit is 20", "limits: { custom_agents: 21 }"],
  ])("%# is explained", (config, message, hint) => {
    expect(resolveProject(config).diagnostics).toMatchObject([
      {
        severity: "error",
        file: "config.yaml",
        line: expect.any(Number),
        message: expect.stringContaining(message),
        hint: expect.stringContaining(hint),
      },
    ]);
  });

  test("the limit on custom agents can be raised", () => {
    expect(resolveProject(`${many}\nlimits: { custom_agents: 21 }`).agents).toHaveLength(21);
  });

  test("a circle of extends is named", () => {
    const { agents, diagnostics } = resolveProject("", {
      "agents/a.md": agent("extends: b"),
      "agents/b.md": agent("extends: a"),
    });
    expect(agents).toEqual([]);
    expect(diagnostics[0].message).toContain("a → b → a");
  });

  test("two agents of one name are an error that names both files", () => {
    const { agents, diagnostics } = resolveProject("", {
      "agents/a.md": agent(),
      "agents/x/b.md": agent("name: A"),
    });
    expect(agents).toEqual([]);
    expect(diagnostics[0].message).toMatch(/agents\/a\.md and agents\/x\/b\.md/);
  });
});
