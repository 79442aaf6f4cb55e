import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** These keep the browser itself off the network. */
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
];

/** Starts the system's Chromium: playwright-core brings no browser of its own. */
export function launchChromium() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find((file) => existsSync(file));
  if (!executablePath) {
    throw new Error("The browser tests need `chromium` on PATH. On Debian: apt-get install chromium");
  }
  return chromium.launch({ executablePath, args: QUIET });
}
