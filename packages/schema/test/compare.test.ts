import { expect, test } from "vitest";
import { compareGrants, splitRules } from "../src/index.js";

const policy = (allow, deny = "") => ({
  allow: allow === "all" ? "all" : splitRules(allow),
  deny: splitRules(deny),
});

test.each([
  ["the same list", policy("Read, Grep"), policy("Grep, Read"), []],
  ["no list at all", policy("Read"), policy("all"), ["write", "shell", "web", "spawn", "mcp"]],
  ["anything, when nothing was asked", policy(""), policy("Glob"), ["read"]],
  ["a whole tool for a pattern", policy("Bash(git diff:*)"), policy("Bash"), ["shell"]],
  ["a pattern in its other spelling", policy("Bash(git diff:*)"), policy("Bash(git diff *)"), []],
  ["another pattern", policy("Bash(git diff:*)"), policy("Bash(git:*)"), ["shell"]],
  [
    "Edit everywhere for Write in one folder",
    policy("Write(docs/**)"),
    policy("Write(docs/**), Edit"),
    ["write"],
  ],
  ["a denied tool beside an allowed sibling", policy("all", "Write"), policy("Edit, Write"), ["write"]],
  ["a tool without its denied pattern", policy("Bash", "Bash(rm *)"), policy("Bash"), ["shell"]],
  ["Read for Glob", policy("Glob"), policy("Glob, Read"), ["read"]],
  ["a server for one of its tools", policy("mcp__db__query"), policy("mcp__db"), ["mcp"]],
  ["a tool of an allowed server", policy("mcp__db__*"), policy("mcp__db__query"), []],
  ["a server with a similar name", policy("mcp__db"), policy("mcp__db2__query"), ["mcp"]],
  ["a server despite a denied tool", policy("all", "mcp__db__drop"), policy("mcp__db"), ["mcp"]],
  ["the same deny list", policy("all", "Bash, mcp__db"), policy("all", "Bash, mcp__db"), []],
])("granting %s", (_, asked, granted, gains) => {
  expect(compareGrants(asked, granted)).toMatchObject({ gains, widened: gains.length > 0 });
});

test("a tool of the same power is a note, not a gain", () => {
  expect(compareGrants(policy("Edit"), policy("Edit, Write"))).toMatchObject({
    widened: false,
    notes: ["Write comes with Edit here."],
  });
});

test("a denied tool that has no capability still widens", () => {
  expect(compareGrants(policy("all", "TodoWrite"), policy("all"))).toMatchObject({
    widened: true,
    gains: [],
  });
});

test("what is asked for and not granted is lost, unless it was denied", () => {
  const asked = policy("Read, Bash, WebFetch, mcp__db__query", "WebFetch");
  expect(compareGrants(asked, policy("Read")).lost).toEqual(["Bash", "mcp__db__query"]);
});

test("a list splits at commas and spaces, but not inside a pattern", () => {
  expect(splitRules("Read Grep,Bash(git diff:*), Agent(a, b)")).toEqual([
    "Read",
    "Grep",
    "Bash(git diff:*)",
    "Agent(a, b)",
  ]);
});
