// Opening a game: from a file, from a text, or from the shelf.

import { button, field, fill, html } from "../dom.js";
import { iconButton } from "../icons.js";
import { called, explained, say } from "../language.js";
import { followLink, isLink } from "../link.js";
import { USUAL_SEAT, newState } from "../state.js";
import { Dialog, confirm } from "./dialog.js";
import { listing } from "./listing.js";

/** @import { App } from "../app.js" */
/** @import { Summary } from "../messages.js" */
/** @import { Kept } from "../shelf.js" */
/** @import { State } from "../state.js" */
/** @import { Study } from "../study.js" */
/** @import { Item } from "./listing.js" */

/** @param {App} app */
export function openDialog(app) {
  const dialog = new Dialog(say("open"), app.hold());
  const { options } = app.study.outline;
  /** @type {(file: Blob, index: number) => Promise<void>} */
  const open = async (file, index) => {
    const send = () =>
      app.referee.send(file).then(() => app.referee.change({ do: "open", options, index }));
    await app.begin(send, (study) => stateFor(app.state, study), true);
    dialog.close();
  };
  const read = (/** @type {Blob} */ file) =>
    dialog.attempt(async () => {
      /** @type {{ games: Summary[], cut: boolean }} */
      const { games, cut } = await app.inTurn(() =>
        app.referee.send(file).then(() => app.referee.study({ do: "list", options })),
      );
      if (!dialog.isOpen) return;
      if (games.length <= 1) return open(file, 0);
      const items = games.map((summary, index) => ({
        heading: `${index + 1}.`,
        summary: { ...summary, remark: summary.remark && explained(summary.remark) },
        open: () => dialog.attempt(() => open(file, index)),
      }));
      const { element, search } = listing(items);
      fill(dialog.body, cut && html("p", {}, say("firstGames", games.length)), element);
      search.focus();
    });
  const picker = html("input", { type: "file" });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) read(picker.files[0]);
    // The same file may be chosen again, once it is mended.
    picker.value = "";
  });
  const text = html("textarea", { rows: 6, spellcheck: "false", autofocus: true });
  const take = () =>
    isLink(text.value)
      ? dialog.attempt(() => followLink(app, text.value).then(() => dialog.close()))
      : read(new Blob([text.value]));
  const paste = button(take, { class: "primary" }, say("openText"));
  fill(dialog.body, field(say("chooseFile"), picker), field(say("pasteText"), text), paste);
  dialog.show();
}

/**
 * A game that was being played against the engine goes on. Any other is for analysis.
 * @param {State} last
 * @param {Study} study
 * @returns {State}
 */
export function stateFor(last, { outline: { human } }) {
  const engine = last.seats.find(Boolean) ?? USUAL_SEAT;
  const state = newState([human === 2 ? engine : null, human === 1 ? engine : null], last.learn);
  if (!human) state.mode = last.mode === "learn" ? "learn" : "analyse";
  return state;
}

/** @param {App} app */
export function shelfDialog(app) {
  const dialog = new Dialog(say("shelf"), app.hold());
  const resume = async (/** @type {Kept} */ { id, version, state }) => {
    if (id !== app.state.shelved?.id) {
      await app.resume({ ...state, shelved: { id, version }, learn: app.state.learn });
    }
    dialog.close();
  };
  dialog.show();
  dialog.attempt(async () => {
    // A game that cannot be converted has been told of, and must not hide the others.
    await app.migration.catch(() => {});
    /** @type {Item[]} */
    const items = (await app.shelf.list()).map((kept) => {
      const [family, size] = kept.state.game.split(":");
      const heading = [called(family), family !== "tree" && size].filter(Boolean).join(" ");
      const remove = async () => {
        if (!(await confirm(say("deleteGame"), say("delete"))) || !(await app.shelf.remove(kept)))
          return;
        items.splice(items.indexOf(item), 1);
        list.draw();
        list.search.focus();
      };
      const open = () => dialog.attempt(() => resume(kept));
      const item = {
        heading,
        summary: kept.summary,
        open,
        beside: iconButton("bin", say("delete"), remove),
      };
      return item;
    });
    const list = listing(items);
    fill(dialog.body, items.length > 0 ? list.element : html("p", {}, say("emptyShelf")));
  });
}
