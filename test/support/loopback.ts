import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Serves `answer(body, incoming, response)` on loopback until the test ends, and gives its URL. */
export async function serveJson(answer) {
  const server = createServer(async (incoming, response) => answer(await json(incoming), incoming, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
