import type { FileChange } from "../result.js";
import type { LockEntry } from "./lock.js";

export interface Step extends FileChange {
  absolute: string;
  /** Where the removal of emptied folders stops, when that is not the root of the workspace. */
  root?: string | undefined;
  before?: Buffer | undefined;
  after?: Buffer;
  mode?: number | undefined;
}

export interface Plan {
  steps: Step[];
  /** The lock once the steps are done. */
  lock: LockEntry[];
  /** The entries that the steps change or remove, each with what it `was`. */
  changing: LockEntry[];
  /** The imported originals that the steps replace. */
  originals: LockEntry[];
}

export const EXECUTABLE = 0o777;

export function toChange({ path, target, action }: Step): FileChange {
  return { path, target, action };
}
