import {
  type Explanation,
  type FoundAgent,
  type HostFile,
  type ReadAgent,
  type ReadContext,
  readPrompt,
  type ToolTable,
  withFields,
  withIgnoredLists,
} from "@rolecast/plugin-kit";
import {
  accessTo,
  capabilityOf,
  diagnostic,
  parseRule,
  type Report,
  type ToolPolicy,
} from "@rolecast/schema";
import { grantOf, needsReadonly } from "./readonly.js";

/** Cursor's own names, where they are not Claude Code's. `Delete` and `ReadLints` have no counterpart. */
const TOOLS: ToolTable = {
  tools: { Shell: ["Bash"], StrReplace: ["Edit"], EditNotebook: ["NotebookEdit"], SemanticSearch: ["Grep"] },
};

const READING = ["Read", "Grep", "Glob"];
const SWITCH = /^read[-_]?only$/i;

const NOT_AS_WRITTEN: Explanation = {
  cause: "Cursor ignores tool lists. Its one restriction is `readonly: true`, spelled just so.",
  remedy: "Import the agent, and let a build write the file.",
};

export function read(file: HostFile, { report }: ReadContext): ReadAgent | undefined {
  const document = readPrompt(file, report);
  if (!document) return undefined;
  const plain = withPortableKeys(document);
  const listed = withIgnoredLists(plain, "Cursor", TOOLS, report);
  const agent = listed && withReadonly(listed, report);
  const isObeyed = document.keys.readonly === true;
  if (!agent || (listed === plain && (isObeyed || !agent.fields.tools))) return agent;
  return { ...agent, asItStands: { grant: grantOf(isObeyed), ifWidened: NOT_AS_WRITTEN } };
}

function withPortableKeys(document: ReadAgent): ReadAgent {
  const agent = withFields(document, ["name", "description"]);
  const { is_background: background, ...keys } = agent.keys;
  if (keys.model === "inherit") delete keys.model;
  return { ...agent, keys, fields: { ...agent.fields, background } };
}

function withReadonly(agent: ReadAgent, report: Report): ReadAgent | undefined {
  const entries = Object.entries(agent.keys);
  const switches = entries.filter(([key]) => SWITCH.test(key));
  const [unclear] = switches.find(([, value]) => !/^(true|yes|on|false|no|off)$/i.test(String(value))) ?? [];
  if (unclear) {
    const [message, at] = [`"${unclear}" must be true or false.`, agent.origin.child(unclear)];
    report(diagnostic("invalid-value", { message, hint: "For example, readonly: true", at }));
    return undefined;
  }
  const isReadonly = switches.some(([, value]) => /^(true|yes|on)$/i.test(String(value)));
  const fields = isReadonly ? { ...agent.fields, tools: readonlyTools(agent, report) } : agent.fields;
  const policy = { allow: fields.tools ?? "all", deny: fields.disallowed_tools ?? [] } as ToolPolicy;
  // A list that neither writes nor runs commands is best served by the switch that its author left out.
  const isExact = needsReadonly(policy) === isReadonly;
  const wantsSwitch = !isExact && switches.length === 0 && !accessTo(policy, "Bash");
  return {
    ...agent,
    fields,
    keys: Object.fromEntries(entries.filter(([key]) => !SWITCH.test(key))),
    restriction: { keys: { readonly: isReadonly || wantsSwitch }, isExact: isExact || wantsSwitch },
  };
}

// No other host has a shell that only reads.
function readonlyTools({ fields, origin }: ReadAgent, report: Report): string[] {
  const tools = ((fields.tools as string[] | undefined) ?? READING).filter(
    (rule) => !["write", "shell"].includes(capabilityOf(parseRule(rule).tool) ?? ""),
  );
  const message = `"readonly" gives this agent ${tools.join(", ") || "no tools"} on other hosts, and no shell.`;
  const hint = "If it needs more there, import it and add to its `tools`.";
  report(diagnostic("lost", { message, hint, at: origin.child("readonly") }));
  return tools;
}

export function identify(file: HostFile, { report }: ReadContext): FoundAgent[] {
  const document = readPrompt(file, report);
  if (!document) return [];
  const { name, description } = document.keys;
  return [
    {
      name: (typeof name === "string" && name) || file.path.replace(/^.*\/|\.md$/gi, ""),
      description: typeof description === "string" ? description : "",
    },
  ];
}
