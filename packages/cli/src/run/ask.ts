import { createInterface } from "node:readline";
import type { Approval } from "@rolecast/runtime";
import { painterFor, printable } from "../present/text.js";

/** Asks about one write or command. Nothing when there is no terminal to ask in. */
export function askInTerminal(signal: AbortSignal): ((request: Approval) => Promise<boolean>) | undefined {
  const { stdin, stderr } = process;
  if (!stdin.isTTY || !stderr.isTTY) return undefined;
  const paint = painterFor(stderr);
  return async ({ agent, tool, input }) => {
    // All of it is shown, each line behind a mark, so that none can be hidden or pass for the question.
    const fields = Object.entries(input).flatMap(([key, value]) => {
      const lines = (typeof value === "string" ? value : JSON.stringify(value))
        .replace(/\n$/, "")
        .split(/\r?\n/);
      return [`  ${paint("dim", `${printable(key)}:`)}`, ...lines.map((line) => `  | ${printable(line)}`)];
    });
    stderr.write(`${fields.join("\n")}\n${paint("bold", `Let ${printable(agent)} use ${tool}?`)} [y/N] `);
    // The terminal does its own editing, and so Ctrl-C stays a signal.
    const answers = createInterface({ input: stdin, terminal: false, signal });
    const { value = "" } = await answers[Symbol.asyncIterator]().next();
    answers.close();
    return /^y(es)?$/i.test(value.trim());
  };
}
