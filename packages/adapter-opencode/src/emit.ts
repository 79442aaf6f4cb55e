import {
  type Emission,
  type EmitContext,
  type Explanation,
  type HostAgent,
  toMarkdown,
} from "@rolecast/plugin-kit";
import { diagnostic, type Report } from "@rolecast/schema";
import { CONFIG_FILES, type Surroundings, surroundingsOf } from "./config.js";
import { grantOf } from "./grant.js";
import { AGENTS, NATIVE_AGENTS } from "./host.js";
import { COLOR, MODEL_ID, NAMED_COLORS } from "./keys.js";
import { notesOn } from "./notes.js";
import { toPermission } from "./permission.js";
import { permissionOf, type RuleKeys, rulesOf } from "./rules.js";

export const LOOSE_PATTERNS: Explanation = {
  cause:
    "In OpenCode an allowed command may redirect its output to any file, `*` in a path crosses folders, Write and Edit are one permission, and Grep, Glob and the web tools take no pattern.",
  remedy: "Remove the pattern's tool, if the agent can do without it, or end a path with `/**`.",
};
const OWN_RULES: Explanation = {
  cause:
    "OpenCode obeys the `permission` or `tools` under targets.opencode in place of the agent's list, and lets an allowed command redirect its output to any file.",
  remedy: "Narrow that key, or remove it to have the rules written from the list.",
};
const CONFIG_RULES: Explanation = {
  cause: "OpenCode merges in the rules that opencode.json sets for an agent of the same name.",
  remedy: "Remove them from opencode.json.",
};

export function emit(agent: HostAgent, { files, report }: EmitContext): Emission {
  const name = nameOf(agent, report);
  const configs = CONFIG_FILES.flatMap((file) =>
    files[file] === undefined ? [] : { file, text: files[file] },
  );
  const surroundings = surroundingsOf(name, configs);
  const { permission: ownPermission, tools: ownTools, ...keys } = agent.keys;
  const isOwn = ownPermission !== undefined || ownTools !== undefined;
  const own = isOwn ? permissionOf(agent.keys as RuleKeys) : undefined;
  const permission = toPermission(agent.tools, surroundings, own);
  const opens = rulesOf(permission).some(({ action }) => action !== "deny");
  if (opens) surroundings.errors.forEach(report);

  const frontmatter = {
    name: name === agent.slug ? undefined : name,
    description: agent.description,
    mode: "subagent",
    model: modelOf(agent, report),
    steps: keys.maxSteps === undefined ? agent.settings.max_turns : undefined,
    color: colorOf(agent.settings.color),
    ...keys,
    permission: Object.keys(permission).length > 0 ? permission : undefined,
  };
  const written = { permission, isOwn };
  return {
    files: [
      { path: `${AGENTS}/${agent.slug}.md`, content: toMarkdown(agent.notice, frontmatter, agent.prompt) },
    ],
    grant: grantOf(written, surroundings, agent.tools),
    ifWidened: explain(isOwn, surroundings),
    notes: [
      ...notesOn(written, surroundings, agent.tools),
      ...(NATIVE_AGENTS.has(name) ? [`It takes the place of OpenCode's own "${name}" agent.`] : []),
    ],
  };
}

function explain(isOwn: boolean, { before, after }: Surroundings): Explanation {
  if (isOwn) return OWN_RULES;
  return rulesOf(before, after).length > 0 ? CONFIG_RULES : LOOSE_PATTERNS;
}

/** An agent that sets its `mode` is written for OpenCode, and so means to replace an internal one. */
function nameOf({ name, slug, keys, origin }: HostAgent, report: Report): string {
  const isInternal = NATIVE_AGENTS.get(name)?.isInternal && keys.mode === undefined;
  // OpenCode keeps its agents in a plain object.
  if (!isInternal && !(name in Object.prototype)) return name;
  const message = `OpenCode has its own use for the name "${name}", so the agent is "${slug}-agent" there.`;
  report(diagnostic("changed-text", { message, hint: "Rename the agent.", at: origin.child("name") }));
  return `${slug}-agent`;
}

function modelOf({ model }: HostAgent, report: Report): string | undefined {
  if (model === undefined || model === "inherit") return undefined;
  if (MODEL_ID.test(model)) return model;
  const message = `OpenCode has no model "${model}".`;
  report(
    diagnostic("invalid-value", { message, hint: "Under models.opencode, name a model as provider/id." }),
  );
  return undefined;
}

function colorOf(color = ""): string | undefined {
  return COLOR.test(color) ? color : NAMED_COLORS.get(color.toLowerCase());
}
