import { type Paint, printable, table } from "./text.js";

interface Cell {
  name: string;
  target: string;
}

export function targetsOf(cells: readonly Cell[]): string[] {
  return [...new Set(cells.map(({ target }) => target))];
}

/** A table with a row for each agent and a column for each target. */
export function matrix<C extends Cell>(
  cells: readonly C[],
  paint: Paint,
  labelOf: (cell: C) => string,
): string[] {
  const targets = targetsOf(cells);
  const rows = new Map<string, string[]>();
  for (const cell of cells) {
    const row = rows.get(cell.name) ?? [paint("bold", printable(cell.name)), ...targets.map(() => "")];
    row[targets.indexOf(cell.target) + 1] = labelOf(cell);
    rows.set(cell.name, row);
  }
  return table([["", ...targets.map((target) => paint("bold", target))], ...rows.values()]);
}
