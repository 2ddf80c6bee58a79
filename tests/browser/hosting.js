// Serves the static page as the plainest of web servers would. PLYAD_SITE names its folder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const SITE = process.env.PLYAD_SITE ?? "target/site";
const FOLDER = "/any/folder/";
/** WebAssembly is left out on purpose. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function host(site = SITE) {
  const server = createServer(async ({ url }, response) => {
    const name = url.slice(FOLDER.length) || "index.html";
    const file = url.startsWith(FOLDER) && (await readFile(join(site, name)).catch(() => null));
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" });
    response.end(file || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

/** Runs in the page: the replies of a new engine to `commands`, of which the last is a search. */
export async function askWorker(commands) {
  const { connect } = await import(new URL("host.js", location.href));
  const lines = [];
  const { promise, resolve, reject } = Promise.withResolvers();
  let searches = commands.filter((it) => it.startsWith("go ")).length;
  const onLine = (line) =>
    lines.push(line) && line.startsWith("bestmove") && --searches === 0 && resolve();
  const engine = await connect("engine", { onLine, onClose: reject });
  commands.forEach(engine.send);
  await promise;
  engine.close();
  return lines;
}
