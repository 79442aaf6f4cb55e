import {
  type AgentDefinition,
  CONFIG_FIELDS,
  CONFIG_FORMAT,
  type Config,
  checkFields,
  diagnostic,
  fileOrigin,
  isMap,
  LIMITS,
  normaliseKey,
  type Report,
  UNUSED_CONFIG_KEYS,
} from "@rolecast/schema";
import { defineAgent, tooManyAgents } from "./agent.js";
import { decodeText } from "./text.js";
import { parseYaml } from "./yaml.js";

/** Parses `config.yaml`. Keys with a mistake are reported and left out. */
export function loadConfig(file: string, content: string | Uint8Array, report: Report): Config {
  const text = decodeText(file, content, report);
  const isTooMany = (count: number): boolean => {
    if (count > LIMITS.agents) report(tooManyAgents(file));
    return count > LIMITS.agents;
  };
  const document =
    text === undefined || isTooMany(countCustomAgents(text)) ? undefined : parseYaml(file, text, report);
  if (!document) return { origin: fileOrigin(file) };
  const { data, origin } = document;

  if (typeof data.format !== "object" && Number(data.format) > CONFIG_FORMAT) {
    const message = `This config has format ${data.format}, and this rolecast reads up to ${CONFIG_FORMAT}.`;
    report(diagnostic("newer-format", { message, hint: "Upgrade rolecast.", at: origin.child("format") }));
    return { origin };
  }
  if (isMap(data.custom_agents) && isTooMany(Object.keys(data.custom_agents).length)) return { origin };
  const unused = Object.keys(data).filter((key) => UNUSED_CONFIG_KEYS.includes(normaliseKey(key)));
  for (const key of unused) {
    const message = `"${key}" has no effect in rolecast.`;
    report(diagnostic("unused-key", { message, hint: "You may remove it.", at: origin.child(key) }));
  }
  const used = Object.entries(data).filter(([key]) => !unused.includes(key) && key !== "$schema");
  return { ...checkFields(CONFIG_FIELDS, Object.fromEntries(used), origin, report), origin };
}

/** The entries that are plain to see without parsing, which takes seconds for so many. */
function countCustomAgents(text: string): number {
  const [, block = "", indent] =
    /^custom_agents: *(?:#.*)?\n(?: *(?:#.*)?\n)*(( +)[\s\S]*)/m.exec(text) ?? [];
  const entries = block.split(/^[^\s#]/m, 1)[0]?.match(new RegExp(`^${indent}[\\w"']`, "gm"));
  return entries?.length ?? 0;
}

/** The entries of `custom_agents`, as definitions. */
export function loadCustomAgents({ custom_agents = {}, origin }: Config, report: Report): AgentDefinition[] {
  return Object.entries(custom_agents).map(([name, data]) =>
    defineAgent(
      { data: data ?? {}, origin: origin.child("custom_agents", name), defaultName: name, form: "custom" },
      report,
    ),
  );
}
