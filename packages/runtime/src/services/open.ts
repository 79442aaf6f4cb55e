import { realpathSync } from "node:fs";
import type { RunServices } from "@rolecast/plugin-kit";
import { createServices } from "./services.js";

/** The store and backend of the project at `root`, for the `services` of `loadExtensions`. */
export function openServices(root: string): RunServices {
  return createServices(realpathSync(root), process.env);
}
