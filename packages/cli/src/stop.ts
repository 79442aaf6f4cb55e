import { constants } from "node:os";

const STOPS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Turns Ctrl-C and its like into a signal, whose reason is the exit code. A second one ends the process. */
export function watchForStop(): { signal: AbortSignal; release(): void } {
  const stop = new AbortController();
  const release = (): void => {
    for (const name of STOPS) process.off(name, onStop);
  };
  const onStop = (name: NodeJS.Signals): void => {
    const code = 128 + constants.signals[name];
    // npx passes on the signal that its whole group was sent, so two come at once.
    if (!stop.signal.aborted) setTimeout(release, 1000).unref();
    stop.abort(code);
  };
  for (const name of STOPS) process.on(name, onStop);
  return { signal: stop.signal, release };
}
