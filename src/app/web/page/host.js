// All that the page needs of `plyad web`. The static page has its own version of this file, in `site`.

/** @import { Channel, Health, Listener } from "./engine.js" */

/** Whether the page's address lasts, so that a link to it can be passed on. */
export const HAS_LASTING_ADDRESS = false;
/** Milliseconds. */
const INTERVAL = 400;

/**
 * The close codes of `relay.rs`.
 * @type {Record<number, Parameters<Listener["onClose"]>[0]>}
 */
const ENDINGS = { 4000: "engineDied", 4001: "tooManyEngines", 4002: "commandRefused" };

/**
 * Starts an engine, at the other end of a WebSocket.
 * @param {"engine" | "referee"} role
 * @param {Listener} listener
 * @returns {Promise<Channel>} It never settles if the engine does not start.
 */
export function connect(role, { onLine, onClose }) {
  const socket = new WebSocket(new URL(role, location.href.replace(/^http/, "ws")));
  socket.addEventListener("message", ({ data }) => data.split("\n").forEach(onLine));
  socket.addEventListener("close", ({ code }) => onClose(ENDINGS[code] ?? "connectionLost"));
  const channel = {
    send: (/** @type {string} */ line) => socket.readyState === WebSocket.OPEN && socket.send(line),
    close: () => socket.close(),
  };
  return new Promise((resolve) => socket.addEventListener("open", () => resolve(channel)));
}

/**
 * Asks the folder that has a copy of the shelf.
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<Response | null>} `null` if there is no server to ask
 */
export async function askFolder(path, request) {
  const response = await fetch(path, request).catch(() => null);
  return response?.status === 403 ? null : response;
}

/**
 * Each run of the server has its own secret, so a new one on the same port refuses this page.
 * @returns {Promise<Health>}
 */
export async function checkHost() {
  const response = await fetch("icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return !response ? "serverGone" : response.ok ? "well" : "serverRestarted";
}

/**
 * @param {number} patience the milliseconds after which an answer is slow
 * @param {(health: Health) => void} onChange
 */
export function watchHost(patience, onChange) {
  let last = "well";
  const tell = (/** @type {Health} */ health) => health === last || onChange((last = health));
  const beat = async () => {
    const timer = setTimeout(() => tell("serverSlow"), patience);
    if (!document.hidden) tell(await checkHost());
    clearTimeout(timer);
    if (last !== "serverRestarted") setTimeout(beat, INTERVAL);
  };
  setTimeout(beat, INTERVAL);
}
