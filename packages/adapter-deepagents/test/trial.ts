import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { AWKWARD, build, hostAgent, only, writeFiles } from "./build.js";

const CALLS = [
  { name: "read_file", args: { file_path: "/notes.txt" } },
  { name: "write_file", args: { file_path: "/written.txt", content: "new" } },
  { name: "edit_file", args: { file_path: "/notes.txt", old_string: "draft", new_string: "final" } },
  { name: "delete", args: { file_path: "/spare.txt" } },
  { name: "execute", args: { command: "echo ran > ran.txt" } },
  { name: "lookup", args: {} },
];

export function temporaryProject(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "rolecast-deepagents-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFiles(root, files);
  return root;
}

/** Runs a driver, whose scripted sub-agent makes every call, shown or not. Gives what really happened. */
export function runTrial([command, ...args], root, name, calls = CALLS) {
  writeFiles(root, { "notes.txt": "draft", "spare.txt": "" });
  const output = execFileSync(command, args, {
    cwd: root,
    input: JSON.stringify({ name, calls }),
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  });
  const seen = JSON.parse(output);
  const effects = {
    read: seen.replies[0].text.includes("draft"),
    write: existsSync(join(root, "written.txt")),
    edit: readFileSync(join(root, "notes.txt"), "utf8") !== "draft",
    delete: !existsSync(join(root, "spare.txt")),
    execute: existsSync(join(root, "ran.txt")),
    lookup: seen.replies.some(({ text }) => text === "looked up"),
  };
  return { ...seen, root, did: Object.keys(effects).filter((effect) => effects[effect]) };
}

/** What must hold in both languages. `run` takes the generated files and the name of the agent to call. */
export function itEnforcesTheAllowlist(adapter, run) {
  // The neighbour shows that one agent's list does not reach another.
  const neighbour = hostAgent("neighbour", { tools: only("Bash") });
  const tryAgent = (rest, name = "subject") =>
    run(build(adapter, [hostAgent(name, rest), neighbour]).files, name);

  it("lets an unrestricted agent do everything", () => {
    expect(tryAgent({}).did).toEqual(["read", "write", "edit", "delete", "execute", "lookup"]);
  });

  it("lets a read-only agent read, and refuses the hidden tools that it calls", () => {
    const { did, offered, replies } = tryAgent({ tools: only("Read", "Grep", "Glob") });
    expect(did).toEqual(["read"]);
    expect(offered.sort()).toEqual(["glob", "grep", "ls", "read_file"]);
    expect(replies.slice(1)).toEqual(
      CALLS.slice(1).map(({ name }) => ({ status: "error", text: `This agent may not use ${name}.` })),
    );
  });

  it("gives an agent with no tools nothing", () => {
    expect(tryAgent({ tools: only() })).toMatchObject({ did: [], offered: [] });
  });

  it("keeps Edit apart from writing and deleting", () => {
    expect(tryAgent({ tools: only("Read", "Edit") }).did).toEqual(["read", "edit"]);
  });

  it("leaves no way to change a file when all of them are denied", () => {
    expect(tryAgent({ tools: { allow: "all", deny: ["Write", "Edit", "Bash"] } }).did).toEqual(["read"]);
  });

  it("lets in a custom tool that the target's own list names", () => {
    expect(tryAgent({ tools: only("Read"), keys: { tools: ["lookup"] } }).did).toEqual(["lookup"]);
  });

  it("hands over awkward text whole", () => {
    const seen = tryAgent({ description: AWKWARD, prompt: AWKWARD, tools: only("Read") }, `Zoë's "agent"`);
    expect(seen).toMatchObject({ description: AWKWARD, prompt: AWKWARD, did: ["read"] });
  });

  it("passes on a model, and inherits without one", () => {
    expect(tryAgent({ model: "openai:some-model" }).model).toBe("openai:some-model");
    expect(tryAgent({}).model).toBeNull();
  });
}
