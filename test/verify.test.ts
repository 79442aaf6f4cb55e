// What `verify` does with no working host. The real ones are in test/hosts.
import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { agent, project } from "./support/project.js";

function withoutHosts(more = {}) {
  const folder = project({
    ".rolecast/config.yaml": "targets: [claude, cursor]\n",
    ".rolecast/agents/reader.md": agent("tools: Read"),
    ...more,
  });
  folder.env.PATH = folder.path("bin");
  return folder;
}

function withBrokenHost() {
  const folder = withoutHosts({ "bin/claude": "#!/bin/sh\necho 9.9.9 is out of order $LEAK\nexit 1\n" });
  chmodSync(folder.path("bin/claude"), 0o755);
  folder.env.LEAK = "leaked";
  return folder;
}

test("hosts that cannot be run are skipped by name, and proving nothing fails", () => {
  const { status, results, diagnostics } = withoutHosts().json("verify");
  expect(results.map(({ target, outcome, tools }) => [target, outcome, tools])).toEqual([
    ["claude", "skipped", []],
    ["cursor", "skipped", []],
  ]);
  expect(diagnostics[0].message).toContain("Claude Code (`claude`) is not on PATH");
  expect([status, diagnostics.at(-1).code]).toEqual([1, "nothing-proved"]);
});

test("a host that fails is inconclusive, and never sees the user's environment", () => {
  const folder = withBrokenHost();
  folder.run("build");
  const { status, results, hosts } = folder.json("verify", "--target", "claude");
  expect(results).toMatchObject([
    { outcome: "inconclusive", reason: "The host stopped: 9.9.9 is out of order" },
  ]);
  expect([status, hosts[0].version]).toEqual([1, "9.9.9"]);
});

test("an agent that was never built is not loaded", () => {
  const { status, results } = withBrokenHost().json("verify", "--target", "claude");
  expect([status, results[0].outcome]).toEqual([1, "not-loaded"]);
});

test("an unknown agent gets a suggestion", () => {
  const { status, errors } = withoutHosts().json("verify", "raeder");
  expect([status, errors]).toMatchObject([
    1,
    [{ code: "unknown-agent", hint: expect.stringContaining('"reader"') }],
  ]);
});
