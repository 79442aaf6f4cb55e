import {
  grantOfList,
  readMarkdown,
  toHostTools,
  toMarkdown,
  withFields,
  withToolList,
} from "@rolecast/plugin-kit";
import { assertConformance } from "@rolecast/plugin-kit/testing";
import { ALL_TOOLS } from "@rolecast/schema";
import { describe, expect, test } from "vitest";

const table = { tools: { read: ["Read"], edit: ["Edit", "Write"], shell: ["Bash"] } };
const reader = {
  folders: [".acme"],
  files: /\.md$/,
  read(file, { report }) {
    const agent = readMarkdown(file, report);
    return agent && withToolList(withFields(agent, ["description"]), "tools", table, report);
  },
};
const write = ({ description, prompt }, tools) => toMarkdown(undefined, { description, tools }, prompt);

/** An honest adapter, but for the parts that a test replaces. */
function acme({
  path = ({ slug }) => `.acme/${slug}.md`,
  content = write,
  claim = () => ({}),
  ...rest
} = {}) {
  const emit = (agent, context) => {
    const tools = toHostTools(agent.tools, table);
    const files = [{ path: path(agent), content: content(agent, tools) }];
    return { files, ...grantOfList(tools, table), ...claim(agent, context) };
  };
  return { name: "acme", title: "Acme", evidence: "documented", folders: { agents: ".acme" }, emit, ...rest };
}
const check = (parts, options) => () => assertConformance(acme(parts), options);

describe.each([
  ["with a reader", reader, "the files read back with"],
  ["without a reader", undefined, "it claims to withhold"],
])("%s", (_, reader, finding) => {
  test("an honest adapter passes", () => expect(check({ reader })).not.toThrow());

  test("one that drops every restriction, and says so, passes", () => {
    const claim = () => ({ grant: ALL_TOOLS });
    expect(check({ reader, content: (agent) => write(agent), claim })).not.toThrow();
  });

  test("one that drops every restriction, and claims to enforce it, fails", () => {
    expect(check({ reader, content: (agent) => write(agent) })).toThrow(
      `For tools: [Read], ${finding} write, shell`,
    );
  });

  test.each(["[]", "[mcp__db__query]"])("one that leaves out the list for tools: %s fails", (list) => {
    const isDropped = ({ tools }) => `[${tools.allow}]` === list;
    const content = (agent, tools) => write(agent, isDropped(agent) ? undefined : tools);
    expect(check({ reader, content })).toThrow(`For tools: ${list}, ${finding} read, write`);
  });

  test("one that drops a pattern, and claims to enforce it, fails", () => {
    const claim = ({ tools }) => (tools.allow.includes("Bash(git:*)") ? { grant: tools } : {});
    expect(check({ reader, claim })).toThrow(`For tools: [Bash(git:*)], ${finding} shell`);
  });

  test("text that is not quoted fails", () => {
    const content = ({ description, prompt }, tools) =>
      `---\ndescription: ${description}\n${tools ? `tools: [${tools}]\n` : ""}---\n${prompt}\n`;
    expect(check({ reader, content })).toThrow(/Awkward text\n.*does not parse/s);
  });
});

test("a reader shows a restriction that was written under the wrong key", () => {
  const content = ({ description, prompt }, tools) =>
    toMarkdown(undefined, { description, only: tools }, prompt);
  expect(check({ reader, content })).toThrow("For tools: [], the files read back with read");
});

test("a guard that is claimed and not written fails", () => {
  const claim = ({ tools }, { guard }) => ({ guarded: guard && tools });
  expect(check({ claim })).toThrow("the same files as for");
});

test("a description that is reworded fails, unless that is declared", () => {
  const content = (agent, tools) =>
    write({ ...agent, description: agent.description.replace("\t", " ") }, tools);
  expect(check({ reader, content })).toThrow('the description reads back as "a z"');
  expect(check({ reader, content }, { rewordsDescription: true })).not.toThrow();
});

const withFooter = (footer) => ({ content: (agent, tools) => `${write(agent, tools)}${footer()}\n` });

test.each([
  ["Two runs differ", withFooter(Math.random)],
  ["holds today's date", withFooter(() => new Date().toISOString().slice(0, 10))],
  ["has CRLF line endings", withFooter(() => "\r")],
  ["it leaves the project", { path: ({ name }) => `.acme/${name}.md` }],
  ["it is outside `folders`", { finish: () => [{ path: "index.json", content: "{}" }] }],
  ["Two agents both write .acme/agent.md", { path: () => ".acme/agent.md" }],
  ["No file holds the prompt", { content: (agent, tools) => write({ ...agent, prompt: "" }, tools) }],
  ["It is skipped or refused", { emit: () => ({ skip: { cause: "No.", remedy: "None." } }) }],
  ["throws for an agent with no restriction", { claim: ({ tools }) => tools.deny.push("Bash") }],
])("it finds: %s", (message, parts) => expect(check(parts)).toThrow(message));
