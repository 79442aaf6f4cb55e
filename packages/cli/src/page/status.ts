import type { Status } from "@rolecast/compiler";
import { type Html, html } from "./html.js";

export const MEANINGS: Record<Status, string> = {
  widened: "The host lets it do more than it asked for.",
  enforced: "The host lets it do nothing beyond what it asked for.",
  guarded: "Enforced by a generated hook, once the host trusts it.",
  open: "It asks for no restriction.",
  skipped: "Nothing is written for that host.",
};

export const STATUSES = Object.keys(MEANINGS) as Status[];

/** A status as a word. The style adds a shape and a colour. */
export function badge(status: Status): Html {
  return html`<span class="badge ${status}">${status}</span>`;
}
