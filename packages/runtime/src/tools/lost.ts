import { covers, diagnostic, isDenied, parseRule } from "@rolecast/schema";
import type { Session, Worker } from "../session.js";
import { grants, refuseTool } from "./access.js";
import { BUILT_IN_TOOLS, namesFor } from "./names.js";

const KEPT_SETTINGS = ["permission_mode", "max_turns", "color"];

/** Tells the user what a worker asked for and goes without. A hook, above all, may be meant as a restriction. */
export function reportLost({ cast, log }: Session, worker: Worker): void {
  const { member, caller } = worker;
  const { name, tools: policy, settings, origin } = member;
  const warn = (lost: readonly string[], why: string, hint: string): void => {
    const message = `"${name}" runs without ${[...new Set(lost)].join(", ")}: ${why}.`;
    if (lost.length > 0)
      log.report(diagnostic("not-in-run", { message, hint, at: origin && { file: origin.file } }));
  };
  const registered = [...cast.tools, ...cast.middleware.flatMap(({ tools = [] }) => tools)];
  const present = [...BUILT_IN_TOOLS.keys(), ...registered.map((tool): string => tool.name)];
  const toolsFor = (rule: string): string[] =>
    present.filter((tool) => namesFor(tool).some((known) => covers(parseRule(rule).tool, known)));
  const asked =
    policy.allow === "all" ? [] : policy.allow.filter((rule) => !isDenied(policy, parseRule(rule).tool));
  const isWithheld = (rule: string): boolean =>
    toolsFor(rule).length > 0 && !toolsFor(rule).some((tool) => grants(policy, tool));

  // Every skill is in the prompt already.
  const missing = asked.filter((rule) => parseRule(rule).tool !== "Skill" && toolsFor(rule).length === 0);
  warn(missing, "a run has no such tool", "An extension can register a tool of that name.");

  const unchecked = [...asked, ...policy.deny].filter((rule) => parseRule(rule).pattern && isWithheld(rule));
  warn(
    unchecked.map((rule) => parseRule(rule).tool),
    `a run cannot hold it to ${unchecked.join(", ")}`,
    "List what it may do in `tools`. Patterns work there for Bash, Read, Write, Edit and Agent.",
  );

  const isCallers = (tool: string): boolean => grants(policy, tool) && !!refuseTool(cast, worker, tool);
  const callers = caller ? asked.filter((rule) => toolsFor(rule).some(isCallers)) : [];
  warn(
    callers,
    `it is a delegate of "${caller?.name}"`,
    "A delegate has only the tools that its caller has too, and cannot delegate.",
  );

  const ignored = Object.entries(settings).filter(([key, value]) => value && !KEPT_SETTINGS.includes(key));
  warn(
    ignored.map(([key]) => key),
    "only a host applies that",
    "Its tools, permission_mode and max_turns hold. Do not count on a hook or a worktree here.",
  );
}
