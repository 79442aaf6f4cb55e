import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { agent } from "../support/project.js";
import { run, write } from "./shell.js";

/** Runs the `rolecast` that npm installed in a folder, with a home of its own. */
export const rolecast = (consumer, args, cwd = consumer) =>
  run(cwd, [join(consumer, "node_modules/.bin/rolecast"), ...args], {
    HOME: join(consumer, "home"),
    ROLECAST_HOME: join(consumer, "home/.rolecast"),
  });

/** Converts an agent, then builds with everything that the bundle has to find outside itself. */
export async function expectMainJob(consumer) {
  const report = async (cwd, ...args) =>
    JSON.parse(await rolecast(consumer, [...args, "--json"], cwd)).agents.map(
      ({ name, target, status }) => `${name} ${target} ${status}`,
    );

  const converted = write(join(consumer, "converted"), {
    ".claude/agents/triage.md": agent("name: triage\ntools: Read, Grep"),
  });
  expect(await report(converted, "convert", ".claude/agents", "--to", "opencode", "--out", ".")).toEqual([
    "triage opencode enforced",
  ]);
  expect(readFileSync(join(converted, ".opencode/agents/triage.md"), "utf8")).toContain("Do the work.");

  const built = write(join(consumer, "built"), {
    ".rolecast/config.yaml": "agents: [plan, differ]\nguards: true\n",
    ".rolecast/agents/differ.md": agent("tools: Read, Bash(git diff:*)"),
    ".rolecast/extensions/typed.ts": "export function register(_api: unknown): void {}\n",
  });
  expect(await report(built, "build")).toContain("differ claude guarded");
  expect(await rolecast(consumer, ["list", "--extensions"], built)).toContain("typed.ts");
  for (const file of ["agents/plan.md", "hooks/rolecast-guard/guard.sh", "hooks/rolecast-guard/guard.mjs"])
    expect(existsSync(join(built, ".claude", file)), file).toBe(true);
}
