// For a game that can begin in several ways: the choice among them, and a picture of the one chosen.

import { Board } from "../board/board.js";
import { field, html, select } from "../dom.js";
import { say } from "../language.js";
import { setupOf } from "../referee.js";

/** @import { App } from "../app.js" */
/** @import { Description } from "../messages.js" */

/** If a game has more other starts than this, they are offered only by chance. */
const MOST_LISTED = 30;

/**
 * A game with options of its own chooses its start by those, so it gets only the picture.
 * @param {App} app
 * @param {Description} description
 * @param {() => Record<string, string>} chosen the options, as the rest of the form has them
 * @returns {{ field: HTMLElement, preview: HTMLElement, refresh: () => void, read: () => string | null }}
 */
export function startsForm({ referee }, description, chosen) {
  const [board, menu] = [new Board(), select([], "")];
  const element = field(say("layout"), menu);
  /** @type {string[]} */
  let fens = [];
  /** Counts the changes to the form, so that a late answer is dropped. */
  let changes = 0;

  const update = async () => {
    const [game, change] = [chosen(), ++changes];
    const starts = await referee.starts(setupOf(game));
    const fen = `${starts}` === `${fens}` ? (starts[Number(menu.value)] ?? null) : null;
    const position =
      starts.length > 0 &&
      (await referee.look(setupOf(game, fen ? `position fen ${fen}` : undefined)));
    if (change !== changes) return;
    if (`${starts}` !== `${fens}` && !description.options) list((fens = starts));
    element.hidden = fens.length === 0;
    board.element.hidden = !position || !position.view.board;
    if (!position) return;
    board.show(position, false, false);
    board.element.style.setProperty("--ratio", String(board.ratio));
  };
  const list = (/** @type {string[]} */ starts) => {
    const listed = starts.length > MOST_LISTED ? [] : starts;
    menu.replaceChildren(
      html("option", { value: "usual" }, say("usualLayout")),
      html("option", { value: "random" }, say("randomLayout")),
      ...listed.map((_, value) => html("option", { value }, say("numberedLayout", value + 1))),
    );
  };
  const clear = () => (element.hidden = board.element.hidden = true);
  const refresh = () => {
    // Chess960 has a box of its own. A refusal is shown later, when the game is started.
    if (!description.rule_options.includes("UCI_Chess960")) update().catch(clear);
  };
  clear();
  refresh();
  const read = () => {
    const index =
      menu.value === "random" ? Math.floor(Math.random() * fens.length) : Number(menu.value);
    return element.hidden ? null : (fens[index] ?? null);
  };
  return { field: element, preview: board.element, refresh, read };
}
