// Saving a game. The engine writes the text, and the browser the file.

import { button, field, fill, html } from "../dom.js";
import { Refusal } from "../engine.js";
import { HAS_LASTING_ADDRESS } from "../host.js";
import { say } from "../language.js";
import { gameOf } from "../learn/exercise.js";
import { linkTo } from "../link.js";
import { aside } from "../referee.js";
import { humanOf } from "../state.js";
import { Dialog } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Referee } from "../referee.js" */

/** @param {App} app */
export function saveDialog(app) {
  const dialog = new Dialog(say("save"), app.hold());
  const { state, study } = app;
  const { description, format: own, review } = study.outline;
  /** @type {(label: string, file: string, write: () => Promise<string>, isUsual?: boolean) => Node} */
  const choice = (label, file, write, isUsual) => {
    const save = async () => {
      download(file, await write());
      dialog.close();
    };
    return button(() => dialog.attempt(save), { class: isUsual && "primary" }, label);
  };
  const inWords = html("input", { type: "checkbox", checked: true });
  /** @type {(label: string, format: string) => Node} */
  const format = (label, format) => {
    const request = () => ({ do: "save", format, words: inWords.checked, human: humanOf(state) });
    const file = `${description.family}.${format === "saved" ? "game" : format}`;
    return choice(
      label,
      file,
      () => app.inTurn(() => app.referee.study(request())),
      format === own,
    );
  };
  const writeTree = async (/** @type {Referee} */ referee) => {
    await referee.change({ do: "new", options: { Game: gameOf(state.learn) } });
    return referee.study({ do: "save", format: "saved" });
  };
  const fen = html("input", { readonly: true, value: app.shown?.view.fen });
  if (state.mode === "learn" && state.learn.isTyped) {
    fill(
      dialog.body,
      choice(say("saveTree"), "tree.game", () => aside(writeTree), true),
    );
  } else {
    const hasSgf = description.sgf_game !== undefined;
    fill(
      dialog.body,
      html(
        "div",
        { class: "row" },
        hasSgf && format("SGF", "sgf"),
        format("PGN", "pgn"),
        format(say("savedGame"), "saved"),
      ),
      html("p", { class: "note" }, say("formats", own.toUpperCase())),
      review.length > 0 && html("label", { class: "check" }, inWords, say("reviewInWords")),
      html("div", { class: "row bottom" }, field(say("fen"), fen), copyButton(dialog, fen)),
      ...linkFields(dialog, say("linkToGame"), linkTo(state)),
    );
  }
  dialog.show();
}

/**
 * A link to copy, and how long it lasts.
 * @param {Dialog} dialog
 * @param {string} label
 * @param {string | Promise<string>} link
 * @returns {Node[]}
 */
export function linkFields(dialog, label, link) {
  const input = html("input", { readonly: true });
  Promise.resolve(link).then((it) => (input.value = it));
  const row = html("div", { class: "row bottom" }, field(label, input), copyButton(dialog, input));
  return HAS_LASTING_ADDRESS ? [row] : [row, html("p", { class: "note" }, say("linkAdvice"))];
}

/**
 * @param {Dialog} dialog
 * @param {HTMLInputElement} input
 * @returns {HTMLElement}
 */
function copyButton(dialog, input) {
  const copy = async () => {
    input.select();
    // Without HTTPS there is no clipboard, and the user copies what is selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(input.value).catch((error) => {
      throw new Refusal(error.message);
    });
    fill(element, say("copied"));
  };
  const element = button(() => dialog.attempt(copy), {}, say("copy"));
  return element;
}

/**
 * Saves the game as the engine last wrote it, which needs no server.
 * @param {App} app
 */
export function saveRecord({ state, study: { outline } }) {
  download(`${outline.description.family}.${outline.format}`, state.record);
}

/**
 * @param {string} name
 * @param {string | Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  html("a", { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
