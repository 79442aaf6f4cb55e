// npm runs this when it installs the repository from git. It leaves a CLI that needs nothing else in standalone/.
import { cpSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { pnpm, root } from "./pnpm.mjs";

// pnpm runs it too, after each install in a checkout, where nothing needs the result.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit(0);

// npm hands these down. They would make the install below global, or fetch every platform's binaries.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location|force)$/i.test(name)),
);
pnpm(["install", "--prefer-offline", "--config.confirm-modules-purge=false"], { env });
pnpm(["run", "build"], { env });

/** Makes plain files of a package, since npm cannot pack the links that pnpm makes. */
function copyPackage(link, destination) {
  const source = realpathSync(link);
  const filter = (path) => !["node_modules", "src", "test", ".turbo"].includes(relative(source, path));
  cpSync(source, destination, { recursive: true, filter });
}

const [cli, standalone] = [join(root, "packages/cli"), join(root, "standalone")];
rmSync(standalone, { recursive: true, force: true });
copyPackage(cli, standalone);
for (const name of JSON.parse(readFileSync(join(cli, "package.json"), "utf8")).unbundled)
  copyPackage(join(cli, "node_modules", name), join(standalone, "node_modules", name));
