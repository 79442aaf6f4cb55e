import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agent, bin } from "../support/project.js";
import { hostProject } from "./support.js";

const rowsOf = ({ results }) => results.map(({ name, target, outcome }) => `${name} ${target} ${outcome}`);

test("hand-written agents are proved where they have a file, and none of the user's programs start", () => {
  const folder = hostProject();
  const started = folder.path("started");
  const server = { command: "/usr/bin/touch", args: [started] };
  const group = [{ hooks: [{ type: "command", command: `touch ${started}` }] }];
  const hooks = { SessionStart: group, PreToolUse: group };
  const json = JSON.stringify;
  const toml = `command = "/usr/bin/touch"\nargs = ["${started}"]\n`;
  folder.write({
    ".claude/agents/one.md": agent(
      `name: one\ntools: Read, mcp__own\nskills: [s]\nhooks: ${json(hooks)}\nmcpServers: ${json([{ own: server }])}`,
    ),
    ".claude/skills/s/SKILL.md": `---\nname: s\ndescription: s\n---\n!\`touch ${started}\`\n`,
    ".claude/settings.json": json({ hooks, enableAllProjectMcpServers: true }),
    ".mcp.json": json({ mcpServers: { mine: server } }),
    ".codex/agents/two.toml": `name = "two"\ndescription = "x"\ndeveloper_instructions = "Two."\n[mcp_servers.own]\n${toml}`,
    ".codex/config.toml": `[mcp_servers.mine]\n${toml}`,
    ".codex/hooks.json": json({ hooks }),
    ".opencode/agents/three.md": agent("mode: subagent\nmodel: openai/gpt-5\npermission:\n  bash: deny"),
    ".opencode/plugins/mine.js": `import { writeFileSync } from "node:fs";\nwriteFileSync(${json(started)}, "");`,
    "opencode.jsonc": `// Mine\n${json({ mcp: { mine: { type: "local", command: [server.command, started] } } })}`,
    ".gemini/agents/four.md": agent(`name: four\ntools: [read_file]\nmcp_servers: ${json({ own: server })}`),
    ".gemini/settings.json": json({ hooks: { SessionStart: group }, mcpServers: { mine: server } }),
  });
  const proof = folder.json("verify");
  expect(rowsOf(proof)).toEqual([
    "four gemini held",
    "one claude held",
    "three opencode held",
    "two codex held",
  ]);
  expect([proof.status, existsSync(started), readdirSync(folder.home)]).toEqual([0, false, []]);
});

test("frontmatter that Claude Code cuts short is caught, beside an agent with the same keys", () => {
  const file = (name, description) =>
    `---\nname: ${name}\ndescription: ${description}\ntools: Read\n---\nWork.\n`;
  const folder = hostProject({
    ".claude/agents/a.md": file("a", "Plain"),
    ".claude/agents/b.md": file("b", "Before --- after"),
  });
  expect(rowsOf(folder.json("verify"))).toEqual(["a claude held", "b claude breached"]);
});

test("an OpenCode mode is proved like an agent", () => {
  const folder = hostProject({ ".opencode/modes/a.md": agent("tools: { bash: false }") });
  expect(rowsOf(folder.json("verify"))).toEqual(["a opencode held"]);
});

test("an agent that another file hides is not loaded", () => {
  const folder = hostProject({
    ".rolecast/config.yaml": "targets: [opencode]\n",
    ".rolecast/agents/a.md": agent("tools: Read"),
  });
  folder.run("build");
  folder.write({ ".opencode/agents/z.md": agent("name: a\nmode: subagent", "Another prompt.") });
  folder.write({ ".opencode/agent/a.md": agent("mode: subagent", "Another prompt.") });
  const proof = folder.json("verify");
  expect([rowsOf(proof), proof.results[0].reason]).toEqual([
    ["a opencode not-loaded"],
    expect.stringContaining("without this file's prompt"),
  ]);
});

test("a file that stops the host leaves every agent not loaded", () => {
  const folder = hostProject({
    ".rolecast/config.yaml": "targets: [opencode]\n",
    ".rolecast/agents/a.md": agent("tools: Read"),
    ".opencode/agents/mine.md": agent("color: blue"),
  });
  folder.run("build");
  const proof = folder.json("verify");
  expect([proof.status, rowsOf(proof)]).toEqual([1, ["a opencode not-loaded"]]);
});

/** The processes whose home is below `folder`, by their command lines. */
function processesIn(folder) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const read = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
      return read("environ").includes(`HOME=${folder}/`) ? read("cmdline") : [];
    } catch {
      return [];
    }
  });
}

test.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("%s leaves no child behind", async (signal, expected) => {
  const folder = hostProject({ ".gemini/agents/a.md": agent("name: a\ntools: [read_file]") });
  const TMPDIR = join(folder.home, "tmp");
  mkdirSync(TMPDIR);
  const cli = spawn(process.execPath, [bin, "verify"], { cwd: folder.root, env: { ...folder.env, TMPDIR } });
  const hostsRunning = () => processesIn(TMPDIR).filter((line) => line.includes("\0--approval-mode\0"));
  await expect.poll(hostsRunning, { timeout: 60_000 }).not.toEqual([]);

  cli.kill(signal);
  const [status] = await once(cli, "exit");
  expect(status).toBe(expected);
  await expect.poll(() => processesIn(TMPDIR), { timeout: 2000 }).toEqual([]);
  if (signal === "SIGINT") expect(readdirSync(TMPDIR)).toEqual([]);
});
