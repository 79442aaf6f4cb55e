// Turns the runs into Markdown tables. `runs` maps "<contender> <case> <size>" to what each run measured.
export const SCALING = { from: 2000, to: 20_000 };
const GOAL_SIZES = [200, 2000];
const MEMORY_SIZE = 2000;
const BUILDS = [
  { kind: "cold", label: "Cold build", speedUp: 2 },
  { kind: "unchanged", label: "Nothing changed", speedUp: 3 },
];

const whole = (number) => Math.round(number).toLocaleString("en-US");
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const goal = (text, isMet) => `${text}: ${isMet ? "met" : "**missed**"}`;

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function report(runs, sizes) {
  const typical = (key, unit = "ms") => median(runs.get(key).map((run) => run[unit]));
  const show = (key, unit = "ms") => `${whole(typical(key, unit))} ${unit === "mb" ? "MB" : unit}`;

  const builds = BUILDS.flatMap(({ kind, label, speedUp }) =>
    sizes.map((size) => {
      const keys = ["rolecast", "agentloom", "copy"].map((name) => `${name} ${kind} ${size}`);
      const ratio = typical(keys[1]) / typical(keys[0]);
      const verdict = GOAL_SIZES.includes(size) ? goal(`at least ${speedUp}×`, ratio >= speedUp) : "none";
      return [label, whole(size), ...keys.map((key) => show(key)), `${ratio.toFixed(2)}×`, verdict];
    }),
  );

  const bounded = (label, ours, theirs, most, unit) => {
    if (!runs.has(ours)) return [];
    const ratio = typical(ours, unit) / typical(theirs, unit);
    const verdict = goal(`at most ${most}×`, ratio <= most);
    return [[label, show(ours, unit), show(theirs, unit), `${ratio.toFixed(2)}×`, verdict]];
  };
  const rewritten = (name) =>
    Math.max(...sizes.flatMap((size) => runs.get(`${name} unchanged ${size}`).map((run) => run.rewritten)));
  const others = [
    ...bounded("`--version`, against `node -e 0`", "rolecast start", "node start", 2),
    ...BUILDS.flatMap(({ kind, label }) => [
      ...bounded(
        `${label}: ${whole(SCALING.to)} agents, against ${whole(SCALING.from)}`,
        `rolecast ${kind} ${SCALING.to}`,
        `rolecast ${kind} ${SCALING.from}`,
        12,
      ),
      ...bounded(
        `${label}: peak memory at ${whole(MEMORY_SIZE)}, against agentloom`,
        `rolecast ${kind} ${MEMORY_SIZE}`,
        `agentloom ${kind} ${MEMORY_SIZE}`,
        1,
        "mb",
      ),
    ]),
    [
      "Nothing changed: most files rewritten, against agentloom",
      whole(rewritten("rolecast")),
      whole(rewritten("agentloom")),
      "",
      goal("0", rewritten("rolecast") === 0),
    ],
  ];

  return [
    table(["Case", "Agents", "rolecast", "agentloom", "Copy floor", "Speed-up on agentloom", "Goal"], builds),
    table(["Measure", "rolecast", "Against", "Ratio", "Goal"], others),
  ].join("\n\n");
}
