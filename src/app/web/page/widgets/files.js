// Opening and saving games. The browser does the reading and the writing.

import { button, field, fill, html } from "../dom.js";
import { Refusal } from "../engine.js";
import { endingOf, lastStretch, savedGame, setupOf } from "../game.js";
import { say } from "../language.js";
import { readRecord, writeRecord } from "../server.js";
import { humanOf, newState } from "../state.js";
import { Dialog } from "./dialog.js";
import { USUAL_SEAT } from "./new-game.js";

/** @import { App } from "../app.js" */
/** @import { Listing, Opened } from "../server.js" */
/** @import { State } from "../state.js" */

/** @param {App} app */
export function openDialog(app) {
  const dialog = new Dialog(say("open"));
  /** @type {(file: Blob, index?: number) => Promise<void>} */
  const open = (file, index) =>
    dialog.attempt(async () => {
      const reply = await readRecord(file, app.state.game, index);
      if ("list" in reply) return offer(dialog, reply.list, (chosen) => open(file, chosen));
      if (dialog.isOpen) adopt(app, reply.game);
      dialog.close();
    });
  const picker = html("input", { type: "file" });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open(picker.files[0]);
    // The same file may be chosen again, once it is mended.
    picker.value = "";
  });
  const text = html("textarea", { rows: 6, spellcheck: "false", autofocus: true });
  const read = button(() => open(new Blob([text.value])), { class: "primary" }, say("openText"));
  fill(dialog.body, field(say("chooseFile"), picker), field(say("pasteText"), text), read);
  dialog.show();
}

/**
 * @param {Dialog} dialog
 * @param {Listing} listing
 * @param {(index: number) => unknown} choose
 */
function offer(dialog, { captions, cut }, choose) {
  const games = captions.map((caption, index) =>
    button(() => choose(index), { class: "quiet" }, `${index + 1}. ${caption}`),
  );
  const note = say(cut ? "firstGames" : "severalGames", captions.length);
  fill(dialog.body, html("p", {}, note), html("div", { class: "listing" }, ...games));
  games[0].focus();
}

/**
 * A game that was being played against the engine goes on. Any other is for analysis.
 * @param {App} app
 * @param {Opened} opened
 */
function adopt(app, { game, human }) {
  const engine = app.state.seats.find(Boolean) ?? USUAL_SEAT;
  const seats = /** @type {State["seats"]} */ ([
    human === 2 ? engine : null,
    human === 1 ? engine : null,
  ]);
  if (human) game.players[2 - human] = "Plyad";
  const state = newState(game, seats, app.state.learn);
  if (!human) state.mode = app.state.mode === "learn" ? "learn" : "analyse";
  app.replace(state);
}

/** @param {App} app */
export function saveDialog(app) {
  const dialog = new Dialog(say("save"));
  const { game, variation } = app.state;
  /** @type {(format: "pgn" | "sgf") => Promise<void>} */
  const save = async (format) => {
    // The game may go on behind the dialog.
    const game = structuredClone(app.state.game);
    const ending = game.ending ?? endingOf(await app.referee.look(setupOf(game)));
    const options = Object.entries(game.options).filter(([name]) => rules.includes(name));
    const whole = { ...game, ...lastStretch(game), options: Object.fromEntries(options), ending };
    download(app.state, format, await writeRecord(whole, format));
  };
  const description = app.shown?.description;
  const rules = description?.rule_options ?? Object.keys(game.options);
  /** @type {(label: string, action: () => unknown) => Node} */
  const format = (label, action) =>
    button(
      () =>
        dialog.attempt(async () => {
          await action();
          dialog.close();
        }),
      {},
      label,
    );
  const fen = html("input", { readonly: true, value: app.shown?.view.fen });
  const copy = button(() => dialog.attempt(() => copyText(fen.value, copy)), {}, say("copy"));
  fill(
    dialog.body,
    variation && html("p", { class: "note" }, say("variationNotSaved")),
    game.steps.some((step) => "fen" in step) && html("p", { class: "note" }, say("savedFromEdit")),
    game.ending && html("p", { class: "note" }, say("resultNotSaved")),
    html(
      "div",
      { class: "row" },
      description?.sgf_game !== undefined && format("SGF", () => save("sgf")),
      format("PGN", () => save("pgn")),
      format(say("savedGame"), () => saveOwnFormat(app.state)),
    ),
    html("div", { class: "row bottom" }, field(say("fen"), fen), copy),
  );
  dialog.show();
}

/**
 * @param {string} text
 * @param {HTMLElement} trigger
 * @returns {Promise<void>}
 */
async function copyText(text, trigger) {
  await navigator.clipboard.writeText(text).catch((error) => {
    throw new Refusal(error.message);
  });
  fill(trigger, say("copied"));
}

/** @param {State} state */
export function saveOwnFormat(state) {
  download(state, "game", savedGame(state.game, humanOf(state)));
}

/**
 * @param {State} state
 * @param {string} extension
 * @param {string} text
 */
function download({ game }, extension, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: `${game.name.split(":")[0]}.${extension}` }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
