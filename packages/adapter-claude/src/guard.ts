import {
  type EmittedAgent,
  type FinishContext,
  GUARD,
  type GuardPolicy,
  guardCommand,
  guardFiles,
  type HostAgent,
  hookEntries,
  keptPolicy,
  type OutputContent,
} from "@rolecast/plugin-kit";
import { compareGrants, diagnostic, type Hooks, parseRule, type ToolPolicy } from "@rolecast/schema";
import { PLUGIN_HOOKS } from "./read.js";

export const PROJECT_HOOKS = ".claude/hooks";
export const PROJECT_POLICY = `${PROJECT_HOOKS}/${GUARD}/policy.json`;
export const PLUGIN_POLICY = `hooks/${GUARD}/policy.json`;

/** What `emit` hands to `finish` about one agent. */
export interface Guarding {
  /** Its name in Claude Code. */
  name: string;
  /** Set when the guard must hold it to these. */
  tools?: ToolPolicy | undefined;
  hooks?: Hooks | undefined;
}

/** The tools whose patterns the guard can check. It refuses any other that has one. */
const CHECKED = "Bash Read Write Edit MultiEdit NotebookEdit Agent Skill WebFetch".split(" ");

/** What is left of Claude Code's grant once the guard has had its say, if the guard has anything to do. */
export function guardedGrant({ tools: asked }: HostAgent, grant: ToolPolicy): ToolPolicy | undefined {
  if (!compareGrants(asked, grant).widened || asked.allow === "all") return undefined;
  const { lost } = compareGrants(asked, grant);
  const isCheckable = (rule: string): boolean => {
    const { tool, pattern } = parseRule(rule);
    return pattern === undefined || CHECKED.includes(tool);
  };
  return { allow: asked.allow.filter((rule) => isCheckable(rule) && !lost.includes(rule)), deny: grant.deny };
}

const commandHook = (command: string): Hooks[string][number] => ({ hooks: [{ type: "command", command }] });

/** In a project the hook sits in the agent's own file, so that any failure of it can safely be a refusal. */
export function withOwnGuard(hooks: Hooks = {}): Hooks {
  const guard = commandHook(guardCommand("CLAUDE_PROJECT_DIR", PROJECT_HOOKS, "claude own || exit 2"));
  return { ...hooks, PreToolUse: [guard, ...[hooks.PreToolUse ?? []].flat()] };
}

export function finishProject(emitted: readonly EmittedAgent[], context: FinishContext): OutputContent[] {
  const { agents } = policyOf(emitted, "", context.files[PROJECT_POLICY], context);
  if (!context.guard || Object.keys(agents).length === 0) return [];
  context.report(
    diagnostic("trust-guard", {
      message: "Claude Code skips an agent's hooks, and so its guard, until the folder is trusted.",
      hint: "Each teammate starts `claude` in the project's root once, and accepts the trust prompt.",
    }),
  );
  return guardFiles(context.guard, PROJECT_HOOKS, { root: "../../..", agents });
}

/** A plugin's agents have no hooks of their own, so the plugin's hooks file runs them, each for its agent alone. */
export function finishPlugin(
  emitted: readonly EmittedAgent[],
  plugin: string,
  context: FinishContext,
): OutputContent[] {
  const { agents, relays: kept = [] } = policyOf(
    emitted,
    `${plugin}:`,
    context.files[PLUGIN_POLICY],
    context,
  );
  const launcher = `sh "\${CLAUDE_PLUGIN_ROOT}/hooks/${GUARD}/guard.sh"`;
  const events: Record<string, unknown[]> = { ...context.project.hooks };
  const add = (event: string, group: unknown): void => {
    events[event] = [...(events[event] ?? []), group];
  };
  if (context.guard && Object.keys(agents).length > 0) add("PreToolUse", commandHook(`${launcher} claude`));

  const relays = [...kept, ...emitted.flatMap(({ data }) => relaysOf(data as Guarding, plugin))];
  for (const [index, { event, matcher, timeout }] of (context.guard ? (relays as Relay[]) : []).entries()) {
    add(event, { matcher, hooks: [{ type: "command", command: `${launcher} relay ${index}`, timeout }] });
  }
  const isNeeded = context.guard && (relays.length > 0 || Object.keys(agents).length > 0);
  const files = context.guard && isNeeded ? guardFiles(context.guard, "hooks", { agents, relays }) : [];
  return [...files, ...hookEntries(PLUGIN_HOOKS, events)];
}

interface Relay {
  agent: string;
  command: string;
  event: string;
  matcher: string | undefined;
  timeout: unknown;
}

/** Events whose input names the agent. An agent's Stop is its parent's SubagentStop. */
const RELAYED_EVENTS: Readonly<Record<string, string>> = {
  PreToolUse: "PreToolUse",
  PostToolUse: "PostToolUse",
  PostToolUseFailure: "PostToolUseFailure",
  PermissionRequest: "PermissionRequest",
  SubagentStart: "SubagentStart",
  SubagentStop: "SubagentStop",
  Stop: "SubagentStop",
};

function relaysOf({ name, hooks = {} }: Guarding, plugin: string): Relay[] {
  return Object.entries(hooks).flatMap(([written, groups]) =>
    [groups].flat().flatMap(({ matcher, hooks: handlers }) =>
      [handlers ?? []].flat().flatMap(({ type, command, timeout, ...rest }) => {
        const event = RELAYED_EVENTS[written];
        const isPlain =
          type === "command" && typeof command === "string" && !("if" in rest || "args" in rest);
        return event && isPlain ? { agent: `${plugin}:${name}`, command, event, matcher, timeout } : [];
      }),
    ),
  );
}

/** Whether every one of these hooks can be run from the plugin's hooks file. */
export function canRelayAll(hooks: Hooks): boolean {
  const handlers = Object.values(hooks)
    .flat()
    .flatMap((group) => group.hooks);
  return relaysOf({ name: "", hooks }, "").length === handlers.length;
}

function policyOf(
  emitted: readonly EmittedAgent[],
  prefix: string,
  earlier: string | undefined,
  { kept }: FinishContext,
): GuardPolicy {
  const policy = keptPolicy(earlier, (agent) => kept.has(agent.slice(prefix.length)));
  const siblings = new Set(emitted.map(({ data }) => (data as Guarding).name));
  for (const { name, tools } of emitted.map(({ data }) => data as Guarding)) {
    if (tools)
      policy.agents[prefix + name] = { tools: prefix ? withPluginNames(tools, prefix, siblings) : tools };
  }
  return policy;
}

/** In a plugin, `Agent(x)` means the plugin's own x if it has one, and `Skill(x)` either. */
function withPluginNames(
  { allow, deny }: ToolPolicy,
  prefix: string,
  siblings: ReadonlySet<string>,
): ToolPolicy {
  const rename = (rule: string): string[] => {
    const { tool, pattern } = parseRule(rule);
    if (pattern && tool === "Skill") return [rule, `Skill(${prefix}${pattern})`];
    if (!pattern || tool !== "Agent") return [rule];
    return pattern.split(/\s*,\s*/).map((name) => `Agent(${siblings.has(name) ? prefix : ""}${name})`);
  };
  return { allow: allow === "all" ? allow : allow.flatMap(rename), deny };
}
