import { spawnSync } from "node:child_process";
import { findCommand } from "./find.js";

const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

/**
 * The words to put before a command so that it has no network but its own loopback, and so that all it starts
 * dies with it. Nothing on a machine that does not let this user make such a namespace.
 */
export function findNamespace(): string[] | undefined {
  const [unshare, ip] = ["unshare", "ip"].map((name) => findCommand(name, SYSTEM_PATH));
  if (!unshare || !ip) return undefined;
  const [user, group] = [process.getuid?.(), process.getgid?.()];
  // An ordinary user is root in there only for as long as it takes to bring loopback up.
  const asSelf = user ? [unshare, `--map-user=${user}`, `--map-group=${group}`] : [];
  const words = [
    ...[user ? "-rn" : "-n", "--pid", "--fork", "--kill-child", "--mount-proc"],
    ...["/bin/sh", "-c", `${ip} link set lo up && exec "$@"`, "sh", ...asSelf],
  ];
  const { status } = spawnSync(unshare, [...words, "/bin/sh", "-c", ":"], { env: {}, timeout: 10_000 });
  return status === 0 ? [unshare, ...words] : undefined;
}
