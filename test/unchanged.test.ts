import { readdirSync, statSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { agent, project } from "./support/project.js";

const [SOURCE, OUTPUT] = [".rolecast/agents/a.md", ".opencode/agents/a.md"];

function built() {
  const folder = project({
    [SOURCE]: agent("tools: Read, Edit"),
    ".rolecast/config.yaml": "targets: [opencode]",
  });
  folder.run("build");
  folder.run("build");
  expect(readdirSync(`${folder.home}/.cache/rolecast`)).toHaveLength(1);
  return folder;
}

test("a build with nothing to do reports what a full one would, and rewrites no file", () => {
  const folder = built();
  const times = () => Object.keys(folder.snapshot()).map((path) => statSync(folder.path(path)).ctimeMs);
  const before = times();
  expect(folder.run("build").stdout).toBe(folder.run("build", "--keep-going").stdout);
  expect(times()).toEqual(before);
});

test.each([
  ["a source", { [SOURCE]: agent("tools: Read, Grep") }],
  ["a new source", { ".rolecast/agents/deep/b.md": agent() }],
  ["the config", { ".rolecast/config.yaml": "targets: [gemini]" }],
  ["a host's own rules", { "opencode.json": '{ "permission": { "edit": "deny" } }' }],
])("a change to %s is seen", (_, files) => {
  const folder = built();
  folder.write(files);
  expect(folder.run("build").stdout).toMatch(/1 (updated|created)/);
});

test("an edit that keeps a generated file's size and time is seen", () => {
  const folder = built();
  const { atime, mtime } = statSync(folder.path(OUTPUT));
  folder.write({ [OUTPUT]: folder.read(OUTPUT).replace("work", "play") });
  utimesSync(folder.path(OUTPUT), atime, mtime);
  expect(folder.run("build").stderr).toContain("edited-file");
});
