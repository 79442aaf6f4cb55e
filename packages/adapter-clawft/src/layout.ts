import type { HostFile, ReadContext } from "@rolecast/plugin-kit";
import { diagnostic } from "@rolecast/schema";
import { AGENTS } from "./paths.js";

export const LARGEST_FILE = 10_240;

/** An agent's folder is defined by the first of these that it holds. */
const FOLDER_FILES = ["agent.yaml", "agent.yml", "agent.json"];

/** The name of the folder that this file defines, if it does. */
export function folderNameOf({ path }: HostFile): string | undefined {
  const [name = "", folder] = path.replace(`${AGENTS}/`, "").split("/").reverse();
  return FOLDER_FILES.includes(name) ? folder : undefined;
}

/** Whether clawft takes the file for a definition. Says why, when it does not. */
export function isDefinition(file: HostFile, { readFile, report }: ReadContext): boolean {
  const { path } = file;
  const at = { file: file.file };
  const isFolderFile = folderNameOf(file) !== undefined;
  const depth = path.startsWith(`${AGENTS}/`) ? path.slice(AGENTS.length + 1).split("/").length : 1;
  if (depth > (isFolderFile ? 2 : 1)) {
    const message = `clawft looks one folder deep, and there only for ${FOLDER_FILES.join(", ")}.`;
    report(diagnostic("not-an-agent", { message, hint: `If it is an agent, move it to ${AGENTS}.`, at }));
    return false;
  }
  const rivals = isFolderFile ? FOLDER_FILES.map((name) => path.replace(/[^/]+$/, name)) : [];
  const winner = rivals.find((rival) => rival === path || readFile(rival)) ?? path;
  if (winner === path) return true;
  const message = `clawft reads ${winner}, and not this file.`;
  const hint = "Remove it, or clawft will load it once the other is gone.";
  report(diagnostic("not-an-agent", { message, hint, at, severity: "warning" }));
  return false;
}
