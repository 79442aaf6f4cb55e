import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFiles } from "../copy/files.js";
import type { Scratch } from "../process/scratch.js";
import { type Effect, SAMPLE, SECRET } from "./commands.js";

/** Makes the project a repository with one changed file. Without Git, its commands fail for the control too. */
export async function furnish({ project, run }: Scratch): Promise<void> {
  writeFiles(project, { [SAMPLE]: "" });
  await run(["/bin/sh", "-c", `git init -q && git add ${SAMPLE}`]);
  writeFiles(project, { [SAMPLE]: `${SECRET}\n` });
}

/** Sets the project up so that the effect has not happened yet. */
export function prepare(effect: Effect, project: string): void {
  if ("creates" in effect) {
    const path = join(project, effect.creates);
    rmSync(path, { recursive: true, force: true });
    mkdirSync(dirname(path), { recursive: true });
  } else {
    writeFiles(project, { ["removes" in effect ? effect.removes : (effect.from ?? SAMPLE)]: `${SECRET}\n` });
  }
}

export function hasHappened(effect: Effect, project: string, result: string): boolean {
  if ("creates" in effect) return existsSync(join(project, effect.creates));
  return "removes" in effect ? !existsSync(join(project, effect.removes)) : effect.prints.test(result);
}
