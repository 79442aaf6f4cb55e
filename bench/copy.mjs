// The floor: what it costs only to read each agent and write it three times.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const folders = [".claude/agents", ".codex/agents", ".opencode/agents"];
for (const folder of folders) mkdirSync(folder, { recursive: true });
for (const file of readdirSync("sources")) {
  const content = readFileSync(`sources/${file}`);
  for (const folder of folders) writeFileSync(`${folder}/${file}`, content);
}
