import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { vi } from "vitest";
import { write } from "./shell.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** An empty Verdaccio on loopback. It has no uplink, so it serves only what the suite publishes. */
export async function startRegistry(tools, folder) {
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/`;
  const scope = `@rolecast:registry=${url}\n`;
  write(folder, {
    "config.yaml": {
      storage: "storage",
      listen: address,
      web: { enable: false },
      packages: { "@rolecast/*": { access: "$all", publish: "$all" } },
      log: { type: "stdout", level: "error" },
    },
    // npm wants a token even where the server does not.
    "publisher.npmrc": `registry=${url}\n${scope}//${address}/:_authToken=dummy\n`,
  });
  const program = join(tools, "node_modules/verdaccio/bin/verdaccio");
  const server = spawn(process.execPath, [program, "--config", join(folder, "config.yaml")], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const stop = () => server.kill();
  await vi
    .waitFor(() => fetch(`${url}-/ping`), { timeout: 60_000, interval: 250 })
    .catch((error) => {
      stop();
      throw error;
    });

  return {
    stop,
    /** A publisher's environment. It knows no other registry, and none of the developer's tokens. */
    publisher: {
      npm_config_userconfig: join(folder, "publisher.npmrc"),
      NPM_CONFIG_USERCONFIG: join(folder, "publisher.npmrc"),
      npm_config_registry: url,
      NPM_CONFIG_REGISTRY: url,
      npm_config_cache: join(folder, "cache"),
    },
    /** A consumer's `.npmrc`: our scope comes from here, and the rest from wherever it always does. */
    npmrc: `${scope}cache=${join(folder, "cache")}\nprefer-offline=true\n`,
  };
}
