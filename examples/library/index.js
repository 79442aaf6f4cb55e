import { claude } from "@rolecast/adapter-claude";
import { codex } from "@rolecast/adapter-codex";
import { compile } from "@rolecast/compiler";

// These could be rows of a database, or the fields of a form.
const agents = {
  reviewer: {
    description: "Reviews a change, and edits nothing",
    tools: ["Read", "Grep"],
    system_prompt: "Report each defect with its file and line.",
  },
  "security-reviewer": {
    description: "Reviews a change for security defects",
    extends: "reviewer",
    system_prompt: "Follow every input to where it is used.",
    targets: { codex: false },
  },
};

const result = await compile({
  sources: Object.fromEntries(
    Object.entries(agents).map(([name, agent]) => [`agents/${name}.json`, JSON.stringify(agent)]),
  ),
  adapters: [claude, codex],
});

// A mistake in an agent comes back as a diagnostic. Nothing is thrown.
for (const { severity, file, message } of result.diagnostics) {
  if (severity !== "error") continue;
  console.error(`${file}: ${message}`);
  process.exitCode = 1;
}

for (const { name, target, status, gains } of result.agents) {
  console.log(`${name} on ${target}: ${status}${gains.length > 0 ? `, gains ${gains.join(", ")}` : ""}`);
}
for (const { path, content } of result.files) console.log(`\n== ${path}\n${content.trimEnd()}`);
