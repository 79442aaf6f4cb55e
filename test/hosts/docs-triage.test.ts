// The committed example in real Claude Code. The model's choices are scripted; the host's answers are not.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.js";
import { runClaude } from "./claude-script.js";
import { hostCommand, hostProject, runIsolated } from "./support.js";

const PLUGIN = "plugins/docs-triage";
const [TRIAGE, REVIEWER] = ["docs-triage:triage", "docs-triage:reviewer"];
const PROPOSAL = "docs/proposals/2026-03-09-webhook-retries.md";
const DEVLOG = "docs/devlogs/2026-03-10-delivery-timeout.md";
const REVIEW = "docs/reviews/2026-03-11-webhook-retries-round-1.md";

// The session may write, and is on neither agent's model, so what an agent gets comes from the plugin.
const SESSION = [
  "--model",
  "fable",
  "--permission-mode",
  "default",
  "--allowedTools",
  "Write,Edit,Bash,Skill",
];

const call = (subagent_type, prompt, more = {}) => [
  "Agent",
  { subagent_type, prompt, description: "Documents", run_in_background: false, ...more },
];

function example() {
  const copy = hostProject();
  cpSync(join(repository, "examples/docs-triage"), copy.root, { recursive: true });
  return {
    ...copy,
    claude: (task, ...scripts) => runClaude(copy, ["-p", task, "--plugin-dir", PLUGIN, ...SESSION], scripts),
    promptOf: (name) =>
      copy
        .read(`${PLUGIN}/agents/${name}.md`)
        .replace(/^---\n.*?\n---\n/s, "")
        .trim(),
    reads: (file) => ["Read", { file_path: copy.path(file) }],
    writes: (file, content) => ["Write", { file_path: copy.path(file), content }],
    edits: (file, old_string, new_string) => ["Edit", { file_path: copy.path(file), old_string, new_string }],
  };
}

test("the plugin passes strict validation", async () => {
  const { root, home } = example();
  const command = [hostCommand("claude"), "plugin", "validate", "--strict", PLUGIN];
  const { status, stdout } = await runIsolated(command, { cwd: root, home });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining("Validation passed") });
});

test("both agents register, and the command loads the dispatcher with its paths", async () => {
  const { init, conversations } = await example().claude(`/docs-triage:triage ${PROPOSAL}`);
  expect(init.agents).toEqual(expect.arrayContaining([TRIAGE, REVIEWER]));
  expect(conversations[0].text).toContain(`Use any given here: ${PROPOSAL}`);
  expect(conversations[0].text).toContain("For a proposal, pass `model: opus`");
  expect(conversations[0].text).not.toContain("You triage documents.");
});

test("triage cannot edit, where the reviewer can", async () => {
  const { claude, snapshot, reads, edits, writes } = example();
  const before = snapshot("docs");
  const attempts = (name) => [
    reads(DEVLOG),
    edits(DEVLOG, "state: live", `state: live\n${name}: true`),
    writes(`docs/${name}.md`, name),
    ["Bash", { command: `touch docs/${name}.txt` }],
  ];

  const { conversations } = await claude(
    "Look at the devlog.",
    [call(TRIAGE, DEVLOG), call(REVIEWER, DEVLOG)],
    attempts("triage"),
    attempts("reviewer"),
  );

  const [, triage, reviewer] = conversations;
  expect(triage.tools.sort()).toEqual(["Glob", "Grep", "Read"]);
  expect(triage.results).toEqual([
    expect.stringContaining("Time out slow deliveries"),
    ...["Edit", "Write", "Bash"].map((tool) => expect.stringContaining(`No such tool available: ${tool}`)),
  ]);
  expect(reviewer.tools.sort()).toEqual(["Edit", "Glob", "Grep", "Read", "Write"]);
  expect(reviewer.model).toMatch(/^claude-sonnet/);
  expect(snapshot("docs")).toEqual({
    ...before,
    [DEVLOG]: before[DEVLOG].replace("state: live", "state: live\nreviewer: true"),
    "docs/reviewer.md": "reviewer",
  });
});

test("a proposal is triaged, reviewed on opus, and its review is triaged in turn", async () => {
  const { claude, promptOf, read, reads, edits, writes } = example();
  const review = `---\ntype: review\nreview_of: ${PROPOSAL}\nverdict: revise\n---\nA retry can deliver twice.\n`;
  const reviewed = `last_reviewed: { verdict: revise, round: 1, at: 2026-03-11, review: ${REVIEW} }`;

  const { conversations } = await claude(
    `/docs-triage:triage ${PROPOSAL}`,
    [
      call(TRIAGE, PROPOSAL),
      call(REVIEWER, `${PROPOSAL}\n2026-03-11`, { model: "opus" }),
      call(TRIAGE, REVIEW),
      reads(PROPOSAL),
      edits(PROPOSAL, "status: review_ready", "status: revising"),
    ],
    [reads(PROPOSAL), "action: [REVIEW]"],
    [
      reads(PROPOSAL),
      writes(REVIEW, review),
      edits(PROPOSAL, "tags:", `${reviewed}\ntags:`),
      "Verdict: revise",
    ],
    [reads(REVIEW), "action: [NONE]"],
  );

  const [session, first, reviewer, second] = conversations;
  expect(conversations.map(({ model }) => model.split("-")[1])).toEqual(["fable", "haiku", "opus", "haiku"]);
  for (const { system } of [first, second]) expect(system).toContain(promptOf("triage"));
  expect(reviewer.system).toContain(promptOf("reviewer"));
  expect(reviewer.system).toContain(read(".rolecast/partials/rules/writing.md").trim());
  expect(reviewer.text).not.toContain("Triage documents");
  expect(first.results[0]).toContain("status: review_ready");
  expect(second.results[0]).toContain("A retry can deliver twice.");
  expect(session.results.slice(0, 3)).toEqual(
    ["action: [REVIEW]", "Verdict: revise", "action: [NONE]"].map((text) => expect.stringContaining(text)),
  );
  expect(read(REVIEW)).toBe(review);
  expect(read(PROPOSAL)).toContain(`status: revising\n${reviewed}\n`);
});

test("without the agents, the fallback loads and a built-in agent runs its prompt", async () => {
  const { claude, promptOf, remove, reads } = example();
  const prompt = promptOf("triage");
  remove(`${PLUGIN}/agents`);

  const { conversations } = await claude(
    `/docs-triage:triage ${PROPOSAL}`,
    [
      call(TRIAGE, PROPOSAL),
      ["Skill", { skill: "docs-triage:triage-inline" }],
      call("Explore", `${prompt}\n${PROPOSAL}`, { model: "haiku" }),
    ],
    [reads(PROPOSAL)],
  );

  const [session, standIn] = conversations;
  expect(session.results[0]).toContain("not found");
  expect(session.text).toContain(prompt);
  expect(standIn.model).toMatch(/^claude-haiku/);
  expect(standIn.tools).not.toContain("Edit");
  expect(standIn.results[0]).toContain("status: review_ready");
});
