// The banner that tells of trouble. It floats, so that it is in view wherever the page is scrolled.

import { Warning } from "../app.js";
import { button, fill, html } from "../dom.js";
import { Lost } from "../engine.js";
import { checkHost, watchHost } from "../host.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";
import { saveRecord } from "./save.js";

/** @import { App } from "../app.js" */
/** @import { Health } from "../engine.js" */

/** The milliseconds after which an answer is slow. With the time to notice, that is within two seconds. */
const PATIENCE = 1400;

/**
 * @param {App} app
 * @returns {HTMLElement}
 */
export function banner(app) {
  // The server's health, a warning that stays, and an error that the next change clears.
  const [health, warning, passing] = [1, 2, 3].map(() => html("div", { role: "alert" }));
  const closer = (/** @type {HTMLElement} */ part) =>
    iconButton("close", say("close"), () => fill(part));
  const saver = () => button(() => saveRecord(app), {}, say("saveTheGame"));
  const engines = [app.referee.engine, app.searcher];
  const restarter = () =>
    button(() => engines.forEach((it) => it.close()), {}, say("restartEngine"));
  /** @type {(() => void) | null} */
  let release = null;
  const showHealth = (/** @type {Health | "engineSlow"} */ now) => {
    if (!app.screen) return;
    app.isCutOff = now !== "well";
    app.events.dispatchEvent(new Event("health"));
    if (now === "well") {
      fill(health);
      release?.();
      release = null;
    } else {
      release ??= app.hold();
      fill(passing);
      fill(health, html("span", {}, say(now)), now === "engineSlow" && restarter(), saver());
    }
  };
  watchHost(PATIENCE, showHealth);
  // The server may be well while an engine hangs.
  for (const engine of engines) {
    engine.watch(PATIENCE, (isSlow) => {
      if (!isSlow) checkHost().then(showHealth);
      else if (!release) showHealth("engineSlow");
    });
  }

  app.events.addEventListener("change", () => fill(passing));
  app.events.addEventListener("trouble", async (event) => {
    const error = /** @type {CustomEvent<Error>} */ (event).detail;
    const text = html("span", {}, error.message);
    if (error instanceof Warning) return fill(warning, text, saver(), closer(warning));
    if (!(error instanceof Lost)) return fill(passing, text, closer(passing));
    const now = await checkHost();
    if (now !== "well") return showHealth(now);
    text.append(` ${say("gameKept")}`);
    fill(
      passing,
      text,
      button(() => app.update(), {}, say("tryAgain")),
      saver(),
    );
  });
  return html("div", { class: "banner" }, health, warning, passing);
}
