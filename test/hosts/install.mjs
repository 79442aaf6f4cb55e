import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const platform = `${process.platform}-${process.arch}`;

/** Install scripts never run, so two of the commands are taken straight from their platform packages. */
export const PINNED = {
  claude: {
    name: "@anthropic-ai/claude-code",
    version: "2.1.358",
    command: `@anthropic-ai/claude-code-${platform}/claude`,
  },
  codex: { name: "@openai/codex", version: "0.177.3", command: "@openai/codex/bin/codex.js" },
  opencode: { name: "opencode-ai", version: "1.19.5", command: `opencode-${platform}/bin/opencode` },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", command: "@google/gemini-cli/bundle/gemini.js" },
};

function isInstalled(folder, { name, version, command }) {
  const manifest = join(folder, "node_modules", name, "package.json");
  return (
    existsSync(join(folder, "node_modules", command)) &&
    JSON.parse(readFileSync(manifest, "utf8")).version === version
  );
}

/** The folder that holds the pinned hosts: `HOSTS_DIR`, or else an install apart from the workspace. */
export function installHosts() {
  const given = process.env.HOSTS_DIR;
  const folder = given ? resolve(given) : fileURLToPath(new URL("../../.cache/hosts", import.meta.url));
  const hosts = Object.values(PINNED);
  if (hosts.every((host) => isInstalled(folder, host))) return folder;
  if (given) throw new Error(`${folder} does not hold the pinned versions of all four hosts.`);

  const dependencies = Object.fromEntries(hosts.map(({ name, version }) => [name, version]));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  execFileSync("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"], {
    cwd: folder,
    stdio: "inherit",
  });
  return folder;
}

/** Fills `bin` with the four hosts and node, and nothing else. */
export function linkHosts(folder, bin) {
  symlinkSync(process.execPath, join(bin, "node"));
  for (const [host, { command }] of Object.entries(PINNED)) {
    symlinkSync(join(folder, "node_modules", command), join(bin, host));
  }
}
