import type { Command } from "commander";

export const ASSEMBLE = { command: "assemble", name: "@rolecast/extension-linear" };

/** A line for `--help` and completion. When it is the command that was typed, its extension adds the real one. */
export function addAssemble(program: Command): void {
  program
    .command(ASSEMBLE.command)
    .description(`take a Linear issue through four agents (needs ${ASSEMBLE.name})`)
    .argument("<issue>");
}
