import { appendFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { slugify } from "@rolecast/schema";
import { RECORD_FORMAT, RUNS_FOLDER, type RunRecord } from "./record.js";

/** A run's pair of files. Each step is on disk at once, so that a killed run leaves what it had done. */
export interface RecordWriter {
  readonly id: string;
  /** Adds a paragraph to the Markdown file and then, as a code block, text that must stay as it is. */
  add(paragraph: string, quoted?: string): void;
  finish(status: "completed" | "failed" | "interrupted", error?: string): RunRecord;
}

const NAME_LENGTH = 32;
const DESCRIPTION_LENGTH = 120;

/** Starts the record of a run in the project at `root`. It throws what the file system throws. */
export function startRecord(root: string, run: { agent: string; model: string; task: string }): RecordWriter {
  mkdirSync(join(root, RUNS_FOLDER), { recursive: true });
  const ignore = join(root, RUNS_FOLDER, ".gitignore");
  if (!existsSync(ignore)) writeFileSync(ignore, "*\n");

  const agentId = `agent-${unixNanoseconds()}`;
  const [outputFile, manifestFile] = [`${RUNS_FOLDER}/${agentId}.md`, `${RUNS_FOLDER}/${agentId}.json`];
  const started: RunRecord = {
    agentId,
    name: shorten(slugify(run.agent), NAME_LENGTH).replace(/-$/, ""),
    description: shorten(run.task.trim().replace(/[\r\n].*/s, ""), DESCRIPTION_LENGTH),
    subagentType: run.agent,
    model: run.model,
    status: "running",
    outputFile,
    manifestFile,
    createdAt: unixSeconds(),
    startedAt: unixSeconds(),
  };
  const save = (record: RunRecord): RunRecord => {
    const path = join(root, manifestFile);
    writeFileSync(`${path}.tmp`, `${JSON.stringify(record, null, 2)}\n`);
    renameSync(`${path}.tmp`, path);
    return record;
  };
  const add: RecordWriter["add"] = (paragraph, quoted) =>
    appendFileSync(join(root, outputFile), `\n${paragraph}\n${quoted ? `\n${fenced(quoted)}\n` : ""}`);

  const heading = `# ${agentId}\n\n- Agent: ${run.agent}\n- Model: ${run.model}\n- Started: ${new Date().toISOString()}\n`;
  writeFileSync(join(root, outputFile), heading, { flag: "wx" });
  add("## Task", run.task);
  add("## Transcript");
  save({ ...started, format: RECORD_FORMAT, process: { host: hostname(), pid: process.pid } });
  return {
    id: agentId,
    add,
    finish(status, error) {
      add(`## Status: ${status}`, error);
      return save({
        ...started,
        status,
        completedAt: unixSeconds(),
        ...(error && { error }),
        format: RECORD_FORMAT,
      });
    },
  };
}

function unixSeconds(): string {
  return String(Math.floor(Date.now() / 1000));
}

// The clock gives milliseconds. The digits after them keep two runs of one millisecond apart.
function unixNanoseconds(): bigint {
  return BigInt(Date.now()) * 1_000_000n + (process.hrtime.bigint() % 1_000_000n);
}

function shorten(text: string, length: number): string {
  return [...text].slice(0, length).join("");
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
