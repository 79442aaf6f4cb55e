export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ContextParts {
  name: string;
  /** The agent's rendered prompt. Without one, it gets no heading. */
  prompt?: string | undefined;
  /** The pieces of the prompt that every agent shares. */
  base?: readonly string[] | undefined;
  skills?: readonly { name: string; text: string }[] | undefined;
  instructions?: string | undefined;
  memory?: string | undefined;
  history?: readonly Message[] | undefined;
}

const RULE = "\n\n---\n\n";

/** The messages for a model: the agent with the base prompt, each skill once, instructions, memory, history. */
export function buildContext(parts: ContextParts): Message[] {
  const { name, prompt, base = [], skills = [], instructions, memory, history = [] } = parts;
  const opening = [prompt === undefined ? "" : `# Agent: ${name}\n\n${prompt}`, ...base].filter(isFilled);
  const distinct = skills.filter(
    (skill, index) => skills.findIndex((first) => first.name === skill.name) === index,
  );
  const system = [
    opening.join(RULE),
    ...distinct.map((skill) => section(`# Skill: ${skill.name}`, skill.text)),
    section("# Skill Instructions", instructions),
    section("# Relevant Memory:", memory),
  ];
  return [...system.filter(isFilled).map((content): Message => ({ role: "system", content })), ...history];
}

function section(heading: string, text = ""): string {
  return isFilled(text) ? `${heading}\n\n${text}` : "";
}

function isFilled(text: string): boolean {
  return text.trim() !== "";
}
