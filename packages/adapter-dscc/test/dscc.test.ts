import { compile } from "@rolecast/compiler";
import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { awkwardText, SEEDED } from "../../../test/support/arbitraries.js";
import { frontmatterOf, scanLikeDscc } from "../../../test/support/formats.js";
import { dscc } from "../src/index.js";

async function emit(keys) {
  const sources = { "agents/a.json": JSON.stringify({ description: "d", ...keys }) };
  const { files, agents } = await compile({ sources, adapters: [dscc] });
  return { toml: files[0].content, skill: files[1].content, row: agents[0] };
}

test("a TOML parser and DSCC's line scanner read the same values", async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, async (text) => {
      const { toml, skill } = await emit({
        name: 'A "b"',
        description: `x${text}x`,
        system_prompt: `y${text}y`,
      });
      const parsed = parse(toml);
      for (const key of ["name", "description", "model"]) expect(scanLikeDscc(toml, key)).toBe(parsed[key]);
      expect(parsed.description).toMatch(/^x.*x$/);
      expect(frontmatterOf(skill).body).toContain(`y${text}y`);
    }),
    SEEDED,
  );
});

test.each([
  ["Read, Grep", "Explore"],
  ["Read, TodoWrite", "Plan"],
  ["Read, Bash", "Verification"],
  ["Read, Edit", "statusline-setup"],
  ["Read, Edit, WebFetch", "general-purpose"],
])("tools: %s are advised %s, and still count as widened", async (tools, type) => {
  const { skill, row } = await emit({ tools });
  expect(skill).toContain(`\`subagent_type\` set to \`${type}\``);
  expect(row.status).toBe("widened");
});
