// Installs the pinned hosts, then runs the `hosts` suite where loopback is the only network and
// nothing outlives the run. Arguments go to vitest. Needs Linux, `unshare` and `ip`.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installHosts, linkHosts } from "./install.mjs";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const installed = installHosts();
const scratch = mkdtempSync(join(tmpdir(), "rolecast-hosts-"));
const [bin, home] = [join(scratch, "bin"), join(scratch, "home")];
for (const folder of [bin, home]) mkdirSync(folder);
linkHosts(installed, bin);

const [user, group] = [process.getuid(), process.getgid()];
const namespaces = [user ? "-rn" : "-n", "--pid", "--fork", "--kill-child", "--mount-proc"];
// An ordinary user is root only for as long as it takes to bring loopback up.
const asSelf = user ? ["unshare", `--map-user=${user}`, `--map-group=${group}`] : [];
const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "--project", "hosts"];
// The shell stays as process 1, to reap orphans.
const script = 'ip link set lo up && "$@"; exit $?';

const { status, error } = spawnSync(
  "unshare",
  [...namespaces, "sh", "-c", script, "sh", ...asSelf, ...vitest, ...process.argv.slice(2)],
  {
    cwd: repository,
    stdio: "inherit",
    env: { PATH: `${bin}:/usr/bin:/bin:/usr/sbin:/sbin`, HOME: home, HOSTS_BIN: bin, NO_COLOR: "1" },
  },
);
rmSync(scratch, { recursive: true, force: true });
if (error) console.error(`The host suite needs Linux's unshare: ${error.message}`);
process.exitCode = status ?? 1;
