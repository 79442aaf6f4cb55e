import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { bin } from "./project.js";

/**
 * Does what a page tells its reader to do, in a `project()`, and checks what the page says they will see.
 *
 * - A block that follows a line ending in "`path`:" is written to that path.
 * - In a `console` block, each `$ ` line is run. It must succeed, unless it ends in `# exits 1`.
 * - The lines below a command are all that it prints, except that `…` stands for any text.
 *
 * Returns the commands that it ran.
 */
export function follow(page, { root, env, write }) {
  const commands = [];
  for (const [, path, language, text] of page.matchAll(/(?:`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```$/gms)) {
    if (language !== "console") {
      if (path) write({ [path]: text });
      continue;
    }
    for (const step of text.split(/^\$ /m).slice(1)) {
      const [command, ...lines] = step.trimEnd().split("\n");
      const script = `rolecast() { "$NODE" "$BIN" "$@"; }; exec 2>&1; ${command}`;
      const { status, stdout } = spawnSync("sh", ["-c", script], {
        cwd: root,
        env: { ...env, NODE: process.execPath, BIN: bin },
        encoding: "utf8",
      });
      expectShown(stdout.trimEnd(), lines.join("\n"), command);
      expect(status, command).toBe(command.endsWith("# exits 1") ? 1 : 0);
      commands.push(command);
    }
  }
  return commands;
}

function expectShown(printed, shown, command) {
  const literals = shown.split("…").map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Comparing the two texts gives a diff, which a failed match would not.
  if (!new RegExp(`^${literals.join(".*")}$`, "s").test(printed)) expect(printed, command).toBe(shown);
}
