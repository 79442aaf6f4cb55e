import type { Diagnostic, Severity } from "@rolecast/schema";
import { plural } from "../present/text.js";
import { type Content, type Html, html, prose } from "./html.js";

const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];
const isBorrowed = ({ code }: Diagnostic): boolean => code === "borrowed-folder";

/** What changes the reading of the matrix, and so goes above it. */
export function callouts(diagnostics: readonly Diagnostic[]): Content {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const borrowed = diagnostics.filter(isBorrowed);
  return [
    errors > 0 &&
      html`<p class="callout error">The audit found <a href="#diagnostics">${plural(errors, "error")}</a>.
        If an agent could not be compiled, it is missing below.</p>`,
    borrowed.length > 0 &&
      html`<section class="callout warning" aria-labelledby="borrowed">
        <h2 id="borrowed">Hosts that load another host’s folder</h2>
        <ul>${borrowed.map((found) => html`<li>${describe(found)}</li>`)}</ul>
      </section>`,
  ];
}

/** Every other diagnostic, the gravest first. Notes start folded: there may be hundreds. */
export function diagnosticList(diagnostics: readonly Diagnostic[]): Content {
  const groups = SEVERITIES.flatMap((severity) => {
    const items = diagnostics
      .filter((found) => found.severity === severity && !isBorrowed(found))
      .map((found) => html`<li><code>${found.code}</code><div>${describe(found)}</div></li>\n`);
    if (items.length === 0) return [];
    return html`<details class="diagnostics ${severity}"${severity !== "note" && " open"}>
      <summary>${plural(items.length, severity)}</summary><ul>${items}</ul>
    </details>`;
  });
  return (
    groups.length > 0 &&
    html`<section aria-labelledby="diagnostics"><h2 id="diagnostics">Diagnostics</h2>${groups}</section>`
  );
}

function describe({ message, hint, file, line, column }: Diagnostic): Html {
  const place = file && html` <code>${[file, line, column].filter(Boolean).join(":")}</code>`;
  return html`<p>${prose(message)}${place}</p>${hint && html`<p class="hint">${prose(hint)}</p>`}`;
}
