// Starts the page.

import { AnalyseScreen } from "./analyse/screen.js";
import { App, connect } from "./app.js";
import { fill, html } from "./dom.js";
import { Lost } from "./engine.js";
import { newGame } from "./game.js";
import { language, say } from "./language.js";
import { LearnScreen } from "./learn/screen.js";
import { PlayScreen } from "./play/screen.js";
import { newState, recall, remember } from "./state.js";
import { banner, header } from "./widgets/header.js";
import { USUAL_SEAT, usualRules } from "./widgets/new-game.js";

/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function stepByKey(app, event) {
  const isTaken =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), select, dialog");
  const isChord = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in STEP_KEYS) || event.defaultPrevented || isTaken || isChord) return;
  event.preventDefault();
  app.screen?.step(STEP_KEYS[event.key]);
}

/** A control that is set by a pointer gives up the focus, and with it the arrow keys. */
function releaseControls() {
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true));
  addEventListener("keydown", () => (isByPointer = false));
  addEventListener("change", ({ target }) => {
    if (isByPointer && target instanceof HTMLElement && !target.closest("dialog")) target.blur();
  });
}

/** @returns {Promise<void>} */
async function start() {
  /** @type {App | undefined} */
  let app = undefined;
  const engines = connect((error) => app?.report(error));
  const catalogue = await engines.referee.catalogue();
  const game = newGame(catalogue.options.Game.start, usualRules(catalogue, catalogue.first));
  game.players[1] = "Plyad";
  app = new App(engines, catalogue, recall() ?? newState(game, [null, USUAL_SEAT]));
  run(app);
}

/** @param {App} app */
function run(app) {
  app.screens = {
    play: new PlayScreen(app),
    analyse: new AnalyseScreen(app),
    learn: new LearnScreen(app),
  };
  fill(document.body, header(app), banner(app), app.element);
  addEventListener("keydown", (event) => stepByKey(app, event));
  releaseControls();
  // The clock has run since the last change.
  addEventListener("pagehide", () => remember(app.state));
  addEventListener("pageshow", (event) => event.persisted && app.update());
  app.update();
}

document.documentElement.lang = language;
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
start().catch((error) => {
  if (!(error instanceof Lost)) throw error;
  fill(
    document.body,
    html("p", { class: "banner", role: "alert" }, `${error.message} ${say("reload")}`),
  );
});
