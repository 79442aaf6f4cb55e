import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { deepagentsJs } from "../src/index.js";
import { build, hostAgent, only } from "./build.js";
import { itEnforcesTheAllowlist, runTrial, temporaryProject } from "./trial.js";

const DRIVER = [process.execPath, join(import.meta.dirname, "driver.mjs")];
const TSC = join(import.meta.dirname, "../../../node_modules/typescript/bin/tsc");

function application(files) {
  const root = temporaryProject(files);
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(root, "node_modules"), "junction");
  return root;
}

describe("the generated module, run by the deepagents package", () => {
  itEnforcesTheAllowlist(deepagentsJs, (files, name) => runTrial(DRIVER, application(files), name));

  it("reads a skill by its path from the project root", () => {
    const file_path = ".deepagents/skills/style/SKILL.md";
    const { files } = build(deepagentsJs, [hostAgent("a", { tools: only("Read"), skills: ["style"] })]);
    const root = application({ ...files, [file_path]: "Prefer short names." });
    const { replies } = runTrial(DRIVER, root, "a", [{ name: "read_file", args: { file_path } }]);
    expect(replies[0].text).toContain("Prefer short names.");
  });

  it("has types that createDeepAgent accepts", () => {
    const root = application({
      ...build(deepagentsJs, [hostAgent("a")]).files,
      "main.mts": `import { createDeepAgent } from "deepagents";
        import { subagents } from "./.deepagents/subagents.mjs";
        createDeepAgent({ subagents });
        // @ts-expect-error: this would pass if the types had fallen back to any
        subagents[0].name = 1;`,
    });
    const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
    const result = spawnSync(process.execPath, [TSC, ...flags, "main.mts"], { cwd: root, encoding: "utf8" });
    expect(result).toMatchObject({ stdout: "", status: 0 });
  });
});
