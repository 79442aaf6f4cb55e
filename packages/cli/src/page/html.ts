import { printable } from "../present/text.js";

/** Markup that we wrote. Any plain string is taken for a user's text. */
export interface Html {
  readonly markup: string;
}

export type Content = Html | string | number | false | undefined | readonly Content[];

/** A template that escapes its values, so that no caller can forget to. It drops the source's indentation. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return { markup: parts.map((part, index) => part.replace(/\n +/g, "\n") + render(values[index])).join("") };
}

function render(content: Content): string {
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return "markup" in content ? content.markup : content.map(render).join("");
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A sentence whose `quoted` parts are set as code. */
export function prose(text: string): Content {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}
