import { createHash } from "node:crypto";
import type { AgentReport } from "@rolecast/compiler";
import type { Diagnostic } from "@rolecast/schema";
import { plural } from "../present/text.js";
import { callouts, diagnosticList } from "./diagnostics.js";
import { html } from "./html.js";
import { matrix } from "./matrix.js";
import { SCRIPT } from "./script.js";
import { STYLE } from "./style.js";
import { summary } from "./summary.js";

/** The enforcement report as one self-contained page. The same result gives the same bytes. */
export function auditPage(result: { agents: AgentReport[]; diagnostics: Diagnostic[] }): string {
  const { agents, diagnostics } = result;
  const targets = [...new Set(agents.map(({ target }) => target))];
  // Only our own style and script may run, and nothing may load.
  const policy = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${{ markup: policy }}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>rolecast audit</title>
      <style>${{ markup: STYLE }}</style>
    </head>
    <body>
      <header><h1>rolecast audit</h1><p>${headline(agents, targets)}</p></header>
      <main>
        ${callouts(diagnostics)}
        ${agents.length > 0 && [summary(agents, targets), matrix(agents, targets)]}
        ${diagnosticList(diagnostics)}
      </main>
      ${agents.length > 0 && html`<script type="module">${{ markup: SCRIPT }}</script>`}
    </body>
    </html>\n`.markup;
}

function headline(reports: readonly AgentReport[], targets: readonly string[]): string {
  if (reports.length === 0) return "There are no agents to report on.";
  const count = (some: readonly AgentReport[], key: "name" | "target"): number =>
    new Set(some.map((report) => report[key])).size;
  const widened = reports.filter(({ status }) => status === "widened");
  const verdict =
    widened.length > 0
      ? `Widened: ${plural(count(widened, "name"), "agent")}, on ${plural(count(widened, "target"), "target")}.`
      : "No restriction is widened.";
  return `${plural(count(reports, "name"), "agent")} on ${plural(targets.length, "target")}. ${verdict}`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}
