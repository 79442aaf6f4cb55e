import { expect, test } from "vitest";
import { hostCommand, hostProject, PINNED, runIsolated } from "./support.js";

test.each(Object.keys(PINNED))("%s is the pinned version", async (host) => {
  const { root, home } = hostProject();
  const { stdout } = await runIsolated([hostCommand(host), "--version"], { cwd: root, home });
  expect(stdout).toContain(PINNED[host].version);
});
