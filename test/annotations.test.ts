import { expect, test } from "vitest";
import { agent, project } from "./support/project.js";

function onGitHub(files) {
  const p = project(files);
  Object.assign(p.env, { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: p.root });
  return p;
}

const annotationsOf = ({ stderr }) => stderr.split("\n").filter((line) => line.trim().startsWith("::"));

test("an annotation is escaped, names its file from the workspace, and leaves the JSON whole", () => {
  const p = onGitHub({ "app/.rolecast/agents/a,b.md": agent("name: a\n100%: x"), "app/src/x": "" });
  const run = p.run("--cwd", "app/src", "build", "--json");
  expect(JSON.parse(run.stdout).diagnostics).toHaveLength(1);
  expect(annotationsOf(run)).toEqual([
    expect.stringMatching(
      /^::error title=rolecast unknown-key,file=app\/.rolecast\/agents\/a%2Cb.md,line=4,col=\d+::.*100%25.*%0A./,
    ),
  ]);
});

test("a missing file is annotated, and only under GitHub Actions", () => {
  const p = onGitHub({ ".rolecast/agents/a.md": agent() });
  expect(annotationsOf(p.run("build", "--check"))).toEqual([
    expect.stringContaining("file=.claude/agents/a.md::"),
  ]);
  p.env.GITHUB_ACTIONS = "false";
  expect(annotationsOf(p.run("build", "--check"))).toEqual([]);
});

test("no line of a diff starts like a workflow command", () => {
  const p = onGitHub({ ".rolecast/agents/a.md": agent("", "::notice::hello") });
  p.run("build");
  p.write({ ".rolecast/agents/a.md": agent("", "::notice::hello\nMore.") });
  const { stdout } = p.run("build", "--dry-run");
  expect(stdout).toContain("::notice::hello");
  expect(stdout).not.toMatch(/^\s*::/m);
});
