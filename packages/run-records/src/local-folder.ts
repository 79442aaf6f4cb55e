import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Makes `.rolecast/<name>/`, which git ignores. If that makes `.rolecast/` too, a mark tells the compiler that this
 * is no project. Otherwise one run in a folder would make it the root of every later run below it.
 */
export function makeLocalFolder(root: string, name: "runs" | "store"): void {
  const folder = join(root, ".rolecast", name);
  if (!existsSync(dirname(folder))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".no-project"), "");
  }
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
}
