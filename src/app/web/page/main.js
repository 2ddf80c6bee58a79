// Starts the page.

import { AnalyseScreen } from "./analyse/screen.js";
import { App, Warning } from "./app.js";
import { fill, html } from "./dom.js";
import { Lost, Refusal } from "./engine.js";
import { language, say } from "./language.js";
import { LearnScreen } from "./learn/screen.js";
import { followLink, isLink } from "./link.js";
import { migrate } from "./migration.js";
import { PlayScreen } from "./play/screen.js";
import { recalled } from "./preferences.js";
import { USUAL_SEAT, recall, remember } from "./state.js";
import { banner } from "./widgets/banner.js";
import { header } from "./widgets/header.js";
import { startGame, usualRules } from "./widgets/new-game.js";

/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function stepByKey(app, event) {
  const isTaken =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (event.defaultPrevented || isTaken || event.altKey) return;
  if (event.key in STEP_KEYS && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    app.screen?.step(STEP_KEYS[event.key]);
  } else if (app.screen?.key?.(event)) {
    event.preventDefault();
  }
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

/**
 * Opens the game from before a reload, or else a new one.
 * @param {App} app
 * @returns {Promise<void>}
 */
async function openFirstGame(app) {
  const [state, { catalogue }] = [recall(), app];
  if (state && !state.record) {
    const kept = (await app.shelf.list()).find(({ id }) => id === state.shelved?.id);
    state.record = kept?.state.record ?? "";
  }
  try {
    if (state?.record) return await app.resume(state);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    app.report(new Warning(error.message));
  }
  const options = { Game: catalogue.options.Game.start, ...usualRules(catalogue, catalogue.first) };
  await startGame(app, { options, fen: null, handicap: 0 }, [null, USUAL_SEAT], "none");
}

/** @returns {Promise<void>} */
async function start() {
  const app = new App();
  const parts = [header(app), banner(app), app.element];
  app.catalogue = await app.referee.catalogue();
  await openFirstGame(app);
  app.screens = {
    play: new PlayScreen(app),
    analyse: new AnalyseScreen(app),
    learn: new LearnScreen(app),
  };
  fill(document.body, ...parts);
  addEventListener("keydown", (event) => stepByKey(app, event));
  releaseControls();
  // The clock has run since the last change.
  addEventListener("pagehide", () => remember(app.state));
  addEventListener("pageshow", (event) => event.persisted && app.update());
  const followHash = () => {
    const link = location.href;
    if (!isLink(link)) return;
    // A reload must bring back the step that has been reached since.
    history.replaceState(null, "", location.pathname);
    app.attempt(followLink(app, link));
  };
  addEventListener("hashchange", followHash);
  followHash();
  app.attempt((app.migration = migrate(app.shelf)));
}

document.documentElement.lang = language;
document.documentElement.dataset.theme = recalled("localStorage", "theme") ?? "";
fill(document.body, html("p", { class: "loading", role: "status" }, say("loading")));
start().catch((error) => {
  if (!(error instanceof Lost)) throw error;
  fill(
    document.body,
    html("p", { class: "banner", role: "alert" }, `${error.message} ${say("reload")}`),
  );
});
