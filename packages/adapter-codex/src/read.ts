import { type HostFile, type ReadAgent, type ReadContext, textOrigin } from "@rolecast/plugin-kit";
import { diagnostic, type Origin, type Report } from "@rolecast/schema";
import { isFilled, KEYS } from "./keys.js";
import { withRestriction } from "./read-restriction.js";
import { findRegistrations, isConfig, parseToml, type Registration } from "./roles.js";

const AGENT_KEYS = ["name", "description", "developer_instructions", ...Object.keys(KEYS)];

export function recognises({ path, text }: HostFile): boolean {
  return (
    path.endsWith(".toml") && /^[ \t]*(developer_instructions *=|sandbox_mode *=|\[agents\.)/m.test(text)
  );
}

/**
 * A role is read with its file when that is in the agents folder, so that naming the folder or the file is
 * enough. Any other role is read with `config.toml`.
 */
export function read(file: HostFile, context: ReadContext): ReadAgent[] {
  const roles = findRegistrations(file, context);
  if (!isConfig(file)) {
    const own = roles.filter(({ configFile }) => configFile?.path === file.path);
    return readAgentFile(file, own, context.report);
  }
  if (!parseToml(file, context.report)) return [];
  return [...new Set(roles.map(({ configFile }) => configFile?.path))].flatMap((path) => {
    const sharing = roles.filter(({ configFile }) => configFile?.path === path);
    const roleFile = path && path !== file.path ? context.readFile(path) : undefined;
    if (!roleFile) return sharing.flatMap((role) => readWithoutFile(role, context.report) ?? []);
    return sharing[0]?.isInAgentsFolder ? [] : readAgentFile(roleFile, sharing, context.report);
  });
}

/** One agent for each role that uses the file, unless the file has a name: that overrides theirs. */
function readAgentFile(file: HostFile, roles: readonly Registration[], report: Report): ReadAgent[] {
  const data = parseToml(file, report);
  if (!data) return [];
  if (roles.length === 0 && !AGENT_KEYS.some((key) => key in data)) {
    const hint = "If it is one, give it a name, a description and developer_instructions.";
    const message = "This file has none of an agent's keys.";
    report(diagnostic("not-an-agent", { message, hint, at: { file: file.file } }));
    return [];
  }
  const origin = textOrigin(file.file, file.text);
  const { name, ...unnamed } = data;
  const groups = isFilled(name) || roles.length === 0 ? [roles] : roles.map((role) => [role]);
  return groups.flatMap((group) => {
    const agent = toAgent({ ...group[0]?.defaults, ...(isFilled(name) ? data : unnamed) }, origin, report);
    return agent ? { ...agent, parts: [{ path: file.path }, ...group.map(toPart)] } : [];
  });
}

function readWithoutFile(role: Registration, report: Report): ReadAgent | undefined {
  const { entry, defaults, configFile, origin } = role;
  if (configFile) {
    const message = `The config_file of "${entry}", ${configFile.written}, is not an agent's file in this project.`;
    const hint = "Give its path from the folder of config.toml.";
    report(diagnostic("unreadable", { message, hint, at: origin.child("config_file") }));
    return undefined;
  }
  const agent = toAgent(defaults, origin, report);
  return agent && { ...agent, parts: [toPart(role)] };
}

function toAgent(data: Record<string, unknown>, origin: Origin, report: Report): ReadAgent | undefined {
  const { name, description, developer_instructions: text = "", ...keys } = data;
  if (typeof text !== "string") {
    const message = '"developer_instructions" must be text.';
    const at = origin.child("developer_instructions");
    report(diagnostic("invalid-value", { message, hint: 'Put it between """ and """.', at }));
    return undefined;
  }
  if (keys.model === "inherit") delete keys.model;
  // The last line break only sets the closing quotes apart.
  const prompt = text.replace(/\n$/, "");
  return withRestriction({ fields: { name, description }, keys, prompt, origin }, report);
}

function toPart({ configPath, entry }: Registration): { path: string; entry: string } {
  return { path: configPath, entry };
}
