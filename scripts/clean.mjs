// Neither tsc nor turbo removes the output of a source that is gone, and a tarball would carry it.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./pnpm.mjs";

const built = readdirSync(join(root, "packages")).map((name) => join("packages", name, "dist"));
for (const folder of ["out", ...built]) rmSync(join(root, folder), { recursive: true, force: true });
