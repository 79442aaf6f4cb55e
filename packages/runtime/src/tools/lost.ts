import { patternCheckFor } from "@rolecast/guard/patterns";
import { covers, diagnostic, isDenied, parseRule, type ToolPolicy } from "@rolecast/schema";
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
  const nameThose = (isLost: (tool: string) => boolean): string[] =>
    present.filter(isLost).map((tool) => namesFor(tool)[0] ?? tool);
  const listed = policy.allow === "all" ? [] : policy.allow;

  const isPresent = (wanted: string): boolean =>
    present.flatMap(namesFor).some((known) => covers(wanted, known));
  // Every skill is in the prompt already.
  const missing = listed
    .map(toolOf)
    .filter((tool) => tool !== "Skill" && !isDenied(policy, tool) && !isPresent(tool));
  warn(missing, "a run has no such tool", "An extension can register a tool of that name.");

  const unchecked = [
    ...listed.filter((rule) => !patternCheckFor(toolOf(rule))),
    ...policy.deny.filter((rule) => toolOf(rule) !== "Agent"),
  ].filter(hasPattern);
  const withoutPatterns: ToolPolicy = {
    allow: policy.allow === "all" ? "all" : listed.map(toolOf),
    deny: policy.deny.filter((rule) => !hasPattern(rule)),
  };
  warn(
    nameThose((tool) => grants(withoutPatterns, tool) && !grants(policy, tool)),
    `a run cannot hold it to ${unchecked.join(", ")}`,
    "List what it may do in `tools`. Patterns work there for Bash, Read, Write, Edit and Agent.",
  );

  // That a delegate cannot delegate is news only to one that asks to.
  const isWanted = (tool: string): boolean =>
    grants(policy, tool) && (tool !== "task" || policy.allow !== "all");
  warn(
    caller ? nameThose((tool) => isWanted(tool) && !!refuseTool(cast, worker, tool)) : [],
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

function toolOf(rule: string): string {
  return parseRule(rule).tool;
}

function hasPattern(rule: string): boolean {
  return parseRule(rule).pattern !== undefined;
}
