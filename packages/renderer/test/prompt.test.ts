import { claude } from "@rolecast/adapter-claude";
import { compile } from "@rolecast/compiler";
import { expect, test } from "vitest";
import { frontmatterOf } from "../../../test/support/formats.js";
import { agent } from "../../../test/support/project.js";

async function render(sources) {
  const { files, diagnostics } = await compile({ sources, adapters: [claude] });
  return { prompt: files[0] && frontmatterOf(files[0].content).body, diagnostics };
}

const template = (body, more = {}) =>
  render({ "agents/a.md.liquid": agent("variables: { team: Core }", body), ...more });

test("a template sees the agent, the target and the variables, in partials too", async () => {
  const { prompt } = await template('{{ agent.name }} {% render "who" %} {% include "raw.md" %}', {
    "partials/who.liquid": "{{ target }}/{{ variables.team }}\n",
    "partials/raw.md": "{{ kept }} {% endraw %}\n",
  });
  expect(prompt).toBe("a claude/Core {{ kept }} {% endraw %}");
});

test("only declared variables are filled in", async () => {
  const { prompt } = await render({
    "config.yaml": "variables: { team: All, lang: Go }",
    "agents/a.md": agent(
      "variables: { team: Core }",
      "${team} ${lang} ${HOME} ${1} $ARGUMENTS ${constructor}",
    ),
  });
  expect(prompt).toBe("Core Go ${HOME} ${1} $ARGUMENTS ${constructor}");
});

test("a folder's parts come in their fixed order", async () => {
  const { prompt } = await render({
    "agents/dev/a/agent.yaml": "id: a\ndescription: d",
    "agents/dev/a/critical-reminders.md": "4",
    "agents/dev/a/intro.md": "1",
    "agents/dev/a/workflow.md": "2",
    "agents/dev/output-format.md": "3",
  });
  expect(prompt).toBe("1\n\n2\n\n3\n\n4");
});

test.each([
  ["One\n{{ agent.nmae }}", "template-error", "agents/a.md.liquid", 6, 'Did you mean "agent.name"'],
  ["${{ secrets.TOKEN }}", "template-error", "agents/a.md.liquid", 5, "{% raw %}"],
  ['{% include "../config.yaml" %}', "template-error", "agents/a.md.liquid", 5, "partials/"],
  ['{% include "constructor" %}', "template-error", "agents/a.md.liquid", 5, "partials/"],
  ['{{ "now" | date: "%Y" }}', "template-error", "agents/a.md.liquid", 5, "Mend"],
  ['{% include "bad" %}', "template-error", "partials/bad.liquid", 2, "sees agent"],
  ['{% include "loop" %}', "limit-exceeded", "partials/loop.liquid", 1, "includes itself"],
  ["{% for i in (1..999999999) %}x{% endfor %}", "limit-exceeded", "agents/a.md.liquid", 5, "loop"],
])("%j is refused where it fails", async (body, code, file, line, hint) => {
  const { prompt, diagnostics } = await template(body, {
    "partials/bad.liquid": "\n{{ nope }}",
    "partials/loop.liquid": '{% include "loop" %}',
  });
  expect(prompt).toBeUndefined();
  expect(diagnostics).toMatchObject([{ code, file, line, hint: expect.stringContaining(hint) }]);
});
