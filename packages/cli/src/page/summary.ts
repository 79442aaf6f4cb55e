import type { AgentReport } from "@rolecast/compiler";
import { CAPABILITIES } from "@rolecast/schema";
import { type Html, html } from "./html.js";
import { badge, STATUSES } from "./status.js";

/** A card for each target: how many agents have each status there, and all that they gain. */
export function summary(reports: readonly AgentReport[], targets: readonly string[]): Html {
  const reportsOf = (target: string): AgentReport[] => reports.filter((report) => report.target === target);
  return html`<section aria-labelledby="targets">
    <h2 id="targets">Targets</h2>
    <div class="cards">${targets.map((target) => card(target, reportsOf(target)))}</div>
  </section>`;
}

function card(target: string, reports: readonly AgentReport[]): Html {
  const counts = STATUSES.flatMap((status) => {
    const count = reports.filter((report) => report.status === status).length;
    return count > 0 ? { status, count } : [];
  });
  const gains = CAPABILITIES.filter((gain) => reports.some((report) => report.gains.includes(gain)));
  return html`<article class="card">
    <h3>${target} <small>${reports[0]?.evidence}</small></h3>
    <ul>${counts.map(({ status, count }) => html`<li>${badge(status)} <b>${count}</b></li>`)}</ul>
    ${gains.length > 0 && html`<p class="gains">gains ${gains.join(", ")}</p>`}
  </article>`;
}
