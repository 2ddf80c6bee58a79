// Watching the server, so that the page can say within two seconds that something is wrong.

/** @typedef {"well" | "serverSlow" | "serverGone" | "serverRestarted"} Health */

/** Milliseconds. */
const INTERVAL = 400;
export const PATIENCE = 1400;

/**
 * Each run of the server has its own secret, so a new one on the same port refuses this page.
 * @returns {Promise<Health>}
 */
export async function checkServer() {
  const response = await fetch("icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return !response ? "serverGone" : response.ok ? "well" : "serverRestarted";
}

/** @param {(health: Health) => void} onChange */
export function watchServer(onChange) {
  let last = "well";
  const tell = (/** @type {Health} */ health) => health === last || onChange((last = health));
  const beat = async () => {
    const timer = setTimeout(() => tell("serverSlow"), PATIENCE);
    if (!document.hidden) tell(await checkServer());
    clearTimeout(timer);
    if (last !== "serverRestarted") setTimeout(beat, INTERVAL);
  };
  setTimeout(beat, INTERVAL);
}
