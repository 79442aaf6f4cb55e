// Installs and builds, then runs the CLI. With no arguments it compiles the starter example.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { pnpm, root } from "./pnpm.mjs";

// The build talks on standard error, so that `npm start -s -- list --json` prints JSON alone.
pnpm(["--silent", "run", "build"], { stdio: ["ignore", 2, 2] });

const args = process.argv.slice(2);
const bin = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));
const { status } = spawnSync(process.execPath, [bin, ...(args.length > 0 ? args : ["build"])], {
  cwd: args.length > 0 ? (process.env.INIT_CWD ?? root) : `${root}/examples/starter`,
  stdio: "inherit",
});
process.exit(status ?? 1);
