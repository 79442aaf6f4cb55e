/** The key under `models` for `run`. It is no target, since nothing is built for it. */
export const RUNTIME = "runtime";
