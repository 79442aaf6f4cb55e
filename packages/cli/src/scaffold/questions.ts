import { confirm, isCancel, select, text } from "@clack/prompts";
import { list } from "@rolecast/compiler";
import { type CreateAgentOptions, createAgent } from "@rolecast/compiler/scaffold";
import { splitRules } from "@rolecast/schema";
import { plural, printable } from "../present/text.js";
import { Cancelled } from "./terminal.js";

const TOOL_SETS = [
  { label: "Read", value: "Read, Grep, Glob" },
  { label: "Read and edit", value: "Read, Grep, Glob, Edit, Write" },
  { label: "Read, edit and run commands", value: "Read, Grep, Glob, Edit, Write, Bash" },
];
const [INHERITED, LISTED] = ["inherited", "listed"];

export function askToImport(count: number): Promise<boolean> {
  return answerTo(confirm({ message: `Import the ${plural(count, "agent")} that the hosts have here?` }));
}

/** Asks for what the flags left open. Only answers that would be valid are offered or accepted. */
export async function askAboutAgent(given: CreateAgentOptions): Promise<CreateAgentOptions> {
  const draft = { ...given };
  draft.description = await answerTo(
    text({
      message: `When should work be handed to ${printable(draft.name)}?`,
      validate: (value) => (value?.trim() ? undefined : "A host picks an agent by this description."),
    }),
  );
  draft.extends ??= await askForParent(draft);
  draft.tools ??= await askForTools(draft);
  if (!draft.custom && !faultOf({ ...draft, custom: true })) {
    const options = [
      { value: false, label: "In a file", hint: "with a prompt of its own" },
      { value: true, label: "In the config", hint: "under custom_agents" },
    ];
    draft.custom = await answerTo(select({ message: "Where should it go?", options }));
  }
  return draft;
}

async function askForParent(draft: CreateAgentOptions): Promise<string | undefined> {
  // A build leaves the user's own agents out.
  const agents = list(draft).agents.filter(({ level }) => level !== "user");
  const options = [
    { value: "", label: "No" },
    ...[...new Set(agents.map(({ name }) => name))].map((value) => ({ value, label: printable(value) })),
  ];
  let message = "Does it build on another agent?";
  for (;;) {
    const parent = (await answerTo(select({ message, options, maxItems: 8 }))) || undefined;
    const fault = parent && faultOf({ ...draft, extends: parent });
    if (!fault) return parent;
    message = fault;
  }
}

async function askForTools(draft: CreateAgentOptions): Promise<string[] | undefined> {
  const options = [
    ...(draft.extends ? [{ value: INHERITED, label: `What ${printable(draft.extends)} may` }] : []),
    ...TOOL_SETS.map((set) => ({ ...set, hint: set.value })),
    { value: "*", label: "Anything" },
    { value: LISTED, label: "Only the tools that I list" },
  ];
  const choice = await answerTo(select({ message: "What may it do?", options }));
  if (choice !== LISTED) return choice === INHERITED ? undefined : splitRules(choice);
  const typed = text({
    message: "Which tools?",
    placeholder: "Read, Bash(git diff:*)",
    validate: (value = "") => faultOf({ ...draft, tools: splitRules(value) }),
  });
  return splitRules(await answerTo(typed));
}

function faultOf(draft: CreateAgentOptions): string | undefined {
  const error = createAgent({ ...draft, dryRun: true }).diagnostics.find(
    ({ severity }) => severity === "error",
  );
  return error && printable(`${error.message} ${error.hint}`);
}

async function answerTo<T>(question: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await question;
  if (isCancel(answer)) throw new Cancelled();
  return answer as Exclude<T, symbol>;
}
