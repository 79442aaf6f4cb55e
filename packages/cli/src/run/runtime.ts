import { pathToFileURL } from "node:url";
import { findOptional, RUNTIME } from "../optional.js";

export type Runtime = typeof import("@rolecast/runtime");

/** A function that loads the runtime, if it is installed. Loading takes a second, so it is put off. */
export function findRuntime(folder: string): (() => Promise<Runtime>) | undefined {
  const path = findOptional(RUNTIME, folder);
  return path ? () => import(pathToFileURL(path).href) : undefined;
}
