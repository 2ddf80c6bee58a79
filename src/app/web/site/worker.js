// The worker that runs one engine for `host.js`.

import { startEngine } from "./plyad.js";

/** The milliseconds between two looks at a search's ticket. Each takes about half of one. */
const INTERVAL = 40;

/** @type {(commands: string) => void} */
let execute;
/** @type {string[]} */
const lines = [];
/** @type {{ ticket: string | null, looked: number, isStopped: boolean }} */
let search;

/**
 * @param {string} ticket
 * @returns {boolean}
 */
function isRevoked(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @returns {boolean} */
function wantsStop() {
  if (search.ticket && !search.isStopped && performance.now() - search.looked > INTERVAL) {
    postMessage({ lines: lines.splice(0) });
    search.isStopped = isRevoked(search.ticket);
    search.looked = performance.now();
  }
  return search.isStopped;
}

addEventListener("message", ({ data: { module, greeting, command, ticket } }) => {
  if (module) {
    execute = startEngine(module, (line) => lines.push(line), wantsStop);
    execute(greeting);
    lines.length = 0;
    return postMessage({ isStarted: true });
  }
  search = { ticket, looked: performance.now(), isStopped: false };
  execute(command);
  postMessage({ lines: lines.splice(0), ended: ticket });
});
