import { closeSync, mkdirSync, openSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diagnostic } from "@rolecast/schema";
import { attempt } from "../attempt.js";
import type { BuildResult } from "../result.js";
import { PROJECT_FOLDER } from "../sources/project.js";
import { Workspace } from "./workspace.js";

const CLAIM = /^building\.([1-9]\d*)\.(\d+)\.\w+$/;
const PATIENCE_SECONDS = 30;
/** No build takes this long, so by then the process id in a claim is another program's. */
const LONGEST_BUILD_MILLISECONDS = 600_000;

/**
 * Runs `work` while no other build or import writes in the project. Each contender makes a file of its own
 * and then looks for others, so at least one of any two sees the other, and backs off.
 */
export async function exclusively<Result extends BuildResult>(
  root: string | Workspace,
  work: () => Promise<Result>,
  lockFolder = PROJECT_FOLDER,
): Promise<Result | BuildResult> {
  const anchor = (root instanceof Workspace ? root : new Workspace(root)).locate(`${lockFolder}/building`);
  // Here, and where no claim can be made, the lock cannot be saved either. The work says so if it needs to.
  if (!anchor) return work();
  const folder = dirname(anchor);
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  let isNewFolder = false;
  for (;;) {
    const claim = `${anchor}.${process.pid}.${Date.now()}.${Math.random().toString(36).slice(2)}`;
    try {
      if (mkdirSync(folder, { recursive: true })) isNewFolder = true;
      closeSync(openSync(claim, "wx"));
    } catch (error) {
      // A contender may have just removed the empty folder.
      if ((error as NodeJS.ErrnoException).code === "ENOENT" && Date.now() < deadline) continue;
      return work();
    }
    try {
      const rival = findRival(folder, basename(claim));
      if (!rival) return await work();
      if (Date.now() >= deadline) return describeWait(rival, lockFolder);
    } finally {
      attempt(() => unlinkSync(claim));
      if (isNewFolder) attempt(() => rmdirSync(folder));
    }
    // At random, or two that back off together would meet again.
    await sleep(10 + Math.random() * 90);
  }
}

/** Removes the claims of dead processes on the way. No name is used twice, so this cannot hit a live one. */
function findRival(folder: string, own: string): string | undefined {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names.find((name) => {
    const [, pid, time] = CLAIM.exec(name) ?? [];
    if (!pid || name === own) return false;
    if (isLive(Number(pid), Number(time))) return true;
    attempt(() => unlinkSync(join(folder, name)));
    return false;
  });
}

function isLive(pid: number, claimedAt: number): boolean {
  const age = Date.now() - claimedAt;
  if (age > LONGEST_BUILD_MILLISECONDS) return false;
  // In a container, each run may be given the same id.
  if (pid === process.pid) return age <= process.uptime() * 1000;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function describeWait(rival: string, lockFolder: string): BuildResult {
  const found = diagnostic("busy", {
    message: `Another rolecast, process ${rival.split(".")[1]}, is still writing here after ${PATIENCE_SECONDS} seconds.`,
    hint: "Let it finish. If that process is not rolecast, delete this file.",
    at: { file: `${lockFolder}/${rival}` },
  });
  return { files: [], agents: [], diagnostics: [found] };
}
