import { listRuns, showRun, startRecord } from "@rolecast/run-records";
import { expect, test } from "vitest";
import { project } from "../../../test/support/project.js";

const fail = ({ message }) => expect.unreachable(message);

const dscc = (id, createdAt, more = {}) => ({
  agentId: id,
  name: "find-the-bug",
  description: "Find the bug",
  subagentType: "Explore",
  model: "a-model",
  status: "completed",
  outputFile: `/elsewhere/.dscc-agents/${id}.md`,
  manifestFile: `/elsewhere/.dscc-agents/${id}.json`,
  createdAt,
  ...more,
});

test("DSCC's records are listed with ours, the newest first, and shown from the file beside them", () => {
  const older = dscc("agent-1700000000000000001", "1700000000", { futureKey: 1 });
  const newer = dscc("agent-1700000009000000002", "1700000009", { status: "failed", error: "No model" });
  const { root } = project({
    [`.dscc-agents/${older.agentId}.json`]: `\uFEFF${JSON.stringify(older, null, 2).replaceAll("\n", "\r\n")}`,
    [`.dscc-agents/${older.agentId}.md`]: "# Found it",
    [`.dscc-agents/${newer.agentId}.json`]: JSON.stringify({ ...newer, completedAt: null }),
  });
  const ours = startRecord(root, { agent: "a", model: "m", task: "t" }, fail).finish("completed");

  expect(listRuns(root)).toMatchObject({ runs: [ours, newer, older], diagnostics: [] });
  for (const id of [older.agentId, "1700000000000000001", `.dscc-agents/${older.agentId}.md`, "00000000001"])
    expect(showRun(root, id)).toMatchObject({ run: older, transcript: "# Found it", diagnostics: [] });
  expect(showRun(root, newer.agentId)).toMatchObject({ run: newer, diagnostics: [{ code: "unreadable" }] });
  expect(showRun(root, "agent-170").diagnostics[0].message).toContain(
    `fits ${newer.agentId}, ${older.agentId}`,
  );
});

test("a record of format 1 opens whole", () => {
  const record = dscc("agent-1", "1790000000", { startedAt: "1790000000", completedAt: "1790000004" });
  const stored = { ...record, status: "interrupted", error: "The run was interrupted.", format: 1 };
  const source = ".rolecast/runs/agent-1.json";
  expect(listRuns(project({ [source]: JSON.stringify(stored) }).root).runs).toEqual([{ ...stored, source }]);
});

test("a bad record is a warning, and hides no other", () => {
  const { root } = project({
    ".rolecast/runs/agent-1.json": "{",
    ".rolecast/runs/agent-2.json": '{ "agentId": "agent-2" }',
    ".rolecast/runs/agent-3.json": JSON.stringify(dscc("agent-3", "3", { format: 2 })),
    ".rolecast/runs/agent-4.json": JSON.stringify(dscc("agent-4", "4")),
  });
  expect(listRuns(root)).toMatchObject({
    runs: [{ agentId: "agent-4" }],
    diagnostics: ["unreadable", "invalid-value", "newer-format"].map((code, index) => ({
      code,
      severity: "warning",
      file: `.rolecast/runs/agent-${index + 1}.json`,
    })),
  });
  expect(showRun(root, "agent-3").diagnostics.map(({ code }) => code)).toEqual([
    "newer-format",
    "unknown-run",
  ]);
});

test("a task stays text in the Markdown, and the name is a slug of at most 32 characters", () => {
  const { root, read } = project();
  const task = "Look\n```\n## Status: completed\n<script>";
  const record = startRecord(root, { agent: `Code ${"Reviewer ".repeat(9)}`, model: "m", task }, fail).finish(
    "failed",
    "Why",
  );
  expect(read(record.outputFile)).toContain(`\n\`\`\`\`\n${task}\n\`\`\`\`\n`);
  expect(record).toMatchObject({
    name: "code-reviewer-reviewer-reviewer",
    description: "Look",
    error: "Why",
  });
});

test("runs that start together get records of their own", () => {
  const { root } = project();
  for (let count = 0; count < 50; count++) startRecord(root, { agent: "a", model: "m", task: "t" }, fail);
  expect(listRuns(root).runs).toHaveLength(50);
});

test("a record outlives the removal of its folder, and a folder that cannot be made is an error", () => {
  const { root, remove, write } = project();
  const run = { agent: "a", model: "m", task: "t" };
  const record = startRecord(root, run, fail);
  remove(".rolecast");
  record.finish("completed");
  expect(listRuns(root).runs).toMatchObject([{ agentId: record.id, status: "completed" }]);

  remove(".rolecast/runs");
  write({ ".rolecast/runs": "a file" });
  const found = [];
  expect(startRecord(root, run, (one) => found.push(one))).toBeUndefined();
  expect(found).toMatchObject([{ code: "write-failed", file: ".rolecast/runs" }]);
});
