// The static page's version of `page/host.js`: each engine is WebAssembly in a worker.
//
// A worker gets no message while it searches, and memory can be shared only under special headers.
// So each search is given the URL of a blob, which it reads now and then. `stop` revokes that URL.

/** @import { Channel, Health, Listener } from "../page/engine.js" */

export const HAS_LASTING_ADDRESS = true;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const { body, status } = await fetch("plyad.wasm");
  // Not every server knows the type.
  const typed = new Response(body, { status, headers: { "Content-Type": "application/wasm" } });
  const module = await WebAssembly.compileStreaming(typed);
  // There is none without HTTPS, and the page then only lacks its copy for use offline.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  return module;
}

/**
 * @param {"engine" | "referee"} role
 * @param {Listener} listener
 * @returns {Promise<Channel>}
 */
export async function connect(role, { onLine, onClose }) {
  const worker = new Worker("worker.js", { type: "module" });
  /** The URL for each search that has not ended. */
  const tickets = new Set();
  let pings = 0;
  const stop = () => tickets.forEach((it) => URL.revokeObjectURL(it));
  const close = (/** @type {Parameters<typeof onClose>[0]} */ why) => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    stop();
    onClose(why);
  };
  const send = (/** @type {string} */ command) => {
    if (command === "stop") return stop();
    if (command === "isready" && tickets.size > 0) return pings++;
    const ticket = command.startsWith("go ") ? URL.createObjectURL(new Blob()) : null;
    if (ticket) tickets.add(ticket);
    worker.postMessage({ command, ticket });
  };
  return new Promise((resolve) => {
    worker.onerror = () => close("engineDied");
    worker.onmessage = ({ data: { lines, ended, isStarted } }) => {
      if (isStarted) return resolve({ send, close: () => close("engineDied") });
      // Any word from a search shows that it is alive.
      for (; pings > 0; pings--) onLine("readyok");
      if (tickets.delete(ended)) URL.revokeObjectURL(ended);
      lines.forEach(onLine);
    };
    // One that only keeps the rules needs no tables.
    const greeting = role === "referee" ? "ugi\nsetoption name Hash value 1" : "ugi";
    (compiled ??= compile()).then(
      (module) => worker.postMessage({ module, greeting }),
      () => {
        compiled = undefined;
        close("engineMissing");
      },
    );
  });
}

/** @type {typeof import("../page/host.js").askFolder} */
export const askFolder = async () => null;

/** @type {() => Promise<Health>} */
export const checkHost = async () => "well";

/** @type {typeof import("../page/host.js").watchHost} */
export const watchHost = () => {};
