import type { FoundAgent, HostFile, Machine, ReadContext, SearchPlace } from "@rolecast/plugin-kit";
import { diagnostic } from "@rolecast/schema";
import { AGENTS } from "./paths.js";
import { scan, stemOf } from "./scan.js";

const FOLDERS = [".codex/agents", AGENTS];
const IN_SUB_FOLDER = /^(\.\w+\/)?agents\/.*\//;

/** Each folder upward, then `$CODEX_HOME`, then home. */
export function search({ folders, home, env }: Machine): SearchPlace[] {
  const at = (root: string): SearchPlace => ({
    root,
    paths: FOLDERS,
    level: root === home ? "user" : "project",
  });
  const codexHome: SearchPlace[] = env.CODEX_HOME
    ? [{ root: env.CODEX_HOME, paths: ["agents"], level: "user" }]
    : [];
  return [...folders.map(at), ...codexHome, at(home)];
}

export function identify({ file, path, text }: HostFile, { report }: ReadContext): FoundAgent[] {
  if (IN_SUB_FOLDER.test(path)) {
    const message = "DSCC does not list this file: it does not look in sub-folders.";
    const hint = "Move it up into the agents folder.";
    report(diagnostic("not-an-agent", { message, hint, at: { file }, severity: "warning" }));
    return [];
  }
  const { name = stemOf(path), description = "" } = scan(text);
  return [{ name, description, key: name.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) }];
}
