// npm runs this when it installs the repository from git. It leaves the CLI and its dependencies in standalone/.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pnpm, root } from "./pnpm.mjs";

// pnpm runs it too, after each install in a checkout, where nothing needs the result.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit(0);

// npm hands these down. They would make the installs below global, or fetch every platform's binaries.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location|force)$/i.test(name)),
);
const cli = ["--filter", "@rolecast/cli"];

rmSync(join(root, "standalone"), { recursive: true, force: true });
pnpm(["install", "--prefer-offline", "--config.confirm-modules-purge=false"], { env });
pnpm(["run", "build"], { env });
// A tarball holds no links, so the dependencies are laid out as plain folders.
pnpm([...cli, "deploy", "--legacy", "--prod", "--prefer-offline", "--node-linker=hoisted", "standalone"], {
  env,
});
