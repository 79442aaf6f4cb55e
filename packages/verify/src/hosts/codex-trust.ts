import type { Setup } from "./host.js";

interface Listing {
  result?: { data?: { hooks?: { key: string; currentHash: string }[] }[] };
}

const ANSWER = /^\{"id":2,.*\n/m;

/** The `[hooks.state]` that Codex saves when a user trusts the project's hooks. Codex itself gives the hashes. */
export async function askHookTrust({ command, project, run }: Setup): Promise<Record<string, object>> {
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "rolecast", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [project] } },
  ];
  const input = messages.map((message) => `${JSON.stringify(message)}\n`).join("");
  const ending = await run([command, "app-server"], { dialogue: { input, until: ANSWER } });
  const { result }: Listing = JSON.parse(ANSWER.exec(ending.output)?.[0] ?? "{}");
  const hooks = result?.data?.flatMap((folder) => folder.hooks ?? []) ?? [];
  return Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
}
