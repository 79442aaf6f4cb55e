import type { AgentReport, BuildResult } from "@rolecast/compiler";
import { CAPABILITIES } from "@rolecast/schema";
import type { ReportFlags } from "../options.js";
import { matrix, targetsOf } from "./matrix.js";
import { present } from "./present.js";
import { formatReport, STATUS_STYLES } from "./report.js";
import type { Paint } from "./text.js";

/** One letter for each gain keeps twelve targets on a screen. */
const LETTERS = { read: "r", write: "w", shell: "x", web: "n", spawn: "a", mcp: "m" };
const MOST_TARGETS_IN_WORDS = 3;

export function presentAudit(result: BuildResult, flags: ReportFlags): void {
  present(result, flags, (paint) =>
    flags.verbose ? formatReport(result.agents, paint, true) : formatMatrix(result.agents, paint),
  );
}

function formatMatrix(rows: readonly AgentReport[], paint: Paint): string[] {
  if (rows.length === 0) return [];
  const isBrief = targetsOf(rows).length > MOST_TARGETS_IN_WORDS;
  const labelOf = ({ status, gains }: AgentReport): string => {
    const gained = isBrief ? gains.map((gain) => LETTERS[gain]).join("") : gains.join(",");
    return paint(STATUS_STYLES[status], gained ? `${status} +${gained}` : status);
  };
  const legend = CAPABILITIES.map((gain) => `${LETTERS[gain]} ${gain}`).join(", ");
  const hasLetters = isBrief && rows.some(({ gains }) => gains.length > 0);
  return [
    ...matrix(rows, paint, labelOf),
    "",
    paint(
      "dim",
      `${hasLetters ? `Gains: ${legend}. ` : ""}--verbose shows what each agent loses, and the finer points.`,
    ),
  ];
}
