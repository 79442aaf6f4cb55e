import { expect, test } from "vitest";
import { buildContext, substitute } from "../src/index.js";

const variables = { lang: "Rust", v: "$ARGUMENTS ${1}", 1: "one" };

test.each([
  ["[$ARGUMENTS]", " a  b ", "[ a  b ]"],
  ["${2}-${1}", " a \t\n b", "b-a"],
  ["${1}", '"a b" c', '"a'],
  ["[${0}]", "a", "[]"],
  ["[${3}]", "a b", "[]"],
  ["[${1}]", "", "[]"],
  ["${01}${+1}", "a", "aa"],
  ["${lang}/${LANG}/${ lang }", "", "Rust//"],
  ["[${}]", "a", "[]"],
  ["${v}", "a", "$ARGUMENTS ${1}"],
  ["$ARGUMENTS", "${lang}", "Rust"],
  ["$ARGUMENTS", "$ARGUMENTS", "$ARGUMENTS"],
  ["${1}", "${lang}", "${lang}"],
  ["${$ARGUMENTS}", "lang", "Rust"],
  ["[${ARGUMENTS}]", "a", "[]"],
  ["$ARGUMENTS[0] $ARGUMENTSX", "a", "a[0] aX"],
  ["$1 $lang $$", "a", "$1 $lang $$"],
  ["$${lang} \\${lang}", "", "$Rust \\Rust"],
  ["x ${lang $ARGUMENTS", "a", "x ${lang a"],
  ["${a${lang}}", "", "}"],
  ["echo ${HOME:-x}", "", "echo "],
  ["$${x}{HOME}", "", "${HOME}"],
  ["${2}", "a\u0085b", "b"],
  ["[${2}]", "a\ufeffb", "[]"],
  ["$ARGUMENTS ${constructor}", "$& $$", "$& $$ "],
])("%j with %j gives %j, as in clawft", (template, args, output) => {
  expect(substitute(template, { args, variables })).toBe(output);
});

test("the context comes in its fixed order, with each skill once", () => {
  const style = { name: "style", text: "S" };
  const messages = buildContext({
    history: [{ role: "user", content: "H" }],
    memory: "M",
    instructions: "I",
    skills: [style, { name: "blank", text: " " }, style],
    base: ["B1", "B2"],
    prompt: "P",
    name: "a",
  });
  expect(messages.map(({ content }) => content)).toEqual([
    "# Agent: a\n\nP\n\n---\n\nB1\n\n---\n\nB2",
    "# Skill: style\n\nS",
    "# Skill Instructions\n\nI",
    "# Relevant Memory:\n\nM",
    "H",
  ]);
});

test("no prompt gives no heading, and an empty one keeps it", () => {
  expect(buildContext({ name: "a", base: ["B"] })).toEqual([{ role: "system", content: "B" }]);
  expect(buildContext({ name: "a", prompt: "", base: ["B"] })[0].content).toBe("# Agent: a\n\n\n\n---\n\nB");
});
