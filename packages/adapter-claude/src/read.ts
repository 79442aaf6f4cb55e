import {
  type HostFile,
  parseYaml,
  type ReadAgent,
  type ReadContext,
  readMarkdown,
  withFields,
} from "@rolecast/plugin-kit";
import { type ConfigFields, diagnostic, isMap, normaliseKey } from "@rolecast/schema";
import { toRules } from "./grant.js";
import { SETTING_KEYS } from "./keys.js";

export const MANIFEST = ".claude-plugin/plugin.json";
export const PLUGIN_HOOKS = "hooks/hooks.json";

const PORTABLE = [
  "name",
  "description",
  "tools",
  "disallowed_tools",
  "model",
  "skills",
  ...Object.keys(SETTING_KEYS),
];

export function readAgent(file: HostFile, { report }: ReadContext): ReadAgent | undefined {
  const document = readMarkdown(file, report);
  if (!document) return undefined;
  const agent = withFields(document, PORTABLE);

  for (const [key, list] of Object.entries(agent.keys)) {
    if (normaliseKey(key) !== "allowed_tools") continue;
    const message = `Claude Code ignores "${key}", and grants every tool. It is taken as the restriction here.`;
    const at = agent.origin.child(key);
    report(diagnostic("unknown-key", { message, hint: 'Rename it to "tools".', at, severity: "warning" }));
    const { tools } = agent.fields;
    const isBoth = "tools" in agent.fields && tools !== "*" && [tools, list].flat().every(isText);
    agent.fields.tools = isBoth
      ? toRules(tools).filter((rule) => toRules(list).includes(rule))
      : (list ?? []);
    delete agent.keys[key];
  }
  return agent;
}

export function readManifest({ files, report }: ReadContext): ConfigFields {
  const { [MANIFEST]: manifest, [PLUGIN_HOOKS]: hooks } = files;
  const data = (manifest && parseYaml(manifest.file, manifest.text, report)?.data) ?? {};
  const leftBehind = [
    hooks?.file,
    ...["hooks", "agents"].map((key) => (key in data ? `"${key}" in the manifest` : "")),
  ];
  for (const part of leftBehind.filter(Boolean)) {
    const message = `Only the plugin's agents/ and skills/ are converted, and ${part} is not.`;
    const hint = "Carry it over by hand. Hooks that restrict an agent do not follow it.";
    report(diagnostic("not-converted", { message, hint, at: manifest && { file: manifest.file } }));
  }
  const textOf = (value: unknown): string | undefined => (isText(value) && value.trim()) || undefined;
  return {
    name: textOf(data.name),
    version: textOf(data.version),
    description: textOf(data.description),
    author: textOf(isMap(data.author) ? data.author.name : data.author),
    tags: Array.isArray(data.keywords) ? data.keywords.filter(isText) : undefined,
  };
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}
