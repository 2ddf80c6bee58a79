// The board editor. The engine makes a position of its cells, or says why they are none.

import { Board } from "../board/board.js";
import { lookOf, picture } from "../board/looks.js";
import { button, enable, field, fill, html, radios, select } from "../dom.js";
import { Refusal } from "../engine.js";
import { icon } from "../icons.js";
import { called, say } from "../language.js";
import { setupOf } from "../referee.js";
import { Dialog } from "./dialog.js";
import { stateFor } from "./open.js";
import { sideName } from "./status.js";

/** @import { App } from "../app.js" */
/** @import { Description } from "../messages.js" */
/** @import { Position } from "../referee.js" */

const CASTLING = /** @type {const} */ (["K", "Q", "k", "q"]);

/**
 * The fields for what a FEN has after the side to move.
 * @param {Position} position
 * @param {boolean} isShuffled
 * @returns {{ element: HTMLElement, read: () => string | null, clear: () => void }}
 */
function restForm({ description, view }, isShuffled) {
  const words = view.fen.split(" ").slice(2);
  if (description.variant !== "chess" || isShuffled) {
    // What is left over from a move, such as a ko, seldom fits a changed board.
    const input = html("input", { value: isShuffled ? words.join(" ") : "", spellcheck: "false" });
    const read = () => input.value.trim() || null;
    return {
      element: field(say("restOfFen"), input),
      read,
      clear: () => (input.value = isShuffled ? "-" : ""),
    };
  }
  const boxes = CASTLING.map((it) =>
    html("input", { type: "checkbox", checked: words[0].includes(it) }),
  );
  const passed = html("input", { value: words[1].replace("-", ""), spellcheck: "false" });
  const labels = CASTLING.map((it, index) =>
    html("label", { class: "check" }, boxes[index], say(`castle${it}`)),
  );
  return {
    element: html("div", { class: "tags" }, ...labels, field(say("enPassant"), passed)),
    read: () =>
      `${CASTLING.filter((_, index) => boxes[index].checked).join("") || "-"} ${passed.value.trim() || "-"} 0 1`,
    clear: () => boxes.forEach((it) => (it.checked = false)),
  };
}

/**
 * @param {Description} description
 * @param {string[]} start the cells of the game's first position
 * @returns {string[]} what can be put on a cell
 */
function symbolsOf(description, start) {
  const described = description.pieces?.filter((it) => !it.is_hole).map((it) => it.symbol) ?? [];
  const look = lookOf(description);
  // Each side's men are together, with the rarest first.
  const rank = (/** @type {string} */ symbol) =>
    start.filter((it) => it === symbol).length + (/[a-z]/.test(symbol) ? start.length : 0);
  const seen = start.filter((it) => it !== "." && !look.isHole(it));
  seen.sort((a, b) => rank(a) - rank(b));
  return [...new Set([...described, ...(seen.length > 0 ? seen : look.letters)])];
}

/** @param {App} app */
export function editorDialog(app) {
  const dialog = new Dialog(say("editBoard"), app.hold());
  dialog.show();
  dialog.attempt(async () => {
    const [position, { options }] = [await app.look(app.node), app.study.outline];
    const start = await app.referee.look(setupOf(options));
    if (!position.view.board) throw new Refusal("this game has no board to edit");
    fill(dialog.body, editor(app, dialog, position, start.view.board?.cells ?? []));
  });
}

/**
 * @param {App} app
 * @param {Dialog} dialog
 * @param {Position} position
 * @param {string[]} start
 * @returns {HTMLElement}
 */
function editor(app, dialog, position, start) {
  const { description, view, setup } = position;
  const [look, symbols] = [lookOf(description), symbolsOf(description, start)];
  const grid = /** @type {NonNullable<typeof view.board>} */ (view.board);
  let [cells, symbol, turn, changes] = [grid.cells, symbols[0], view.turn, 0];
  const board = new Board({ move() {}, refuse() {}, doubt() {}, draw() {} });
  const rest = restForm(position, setup.options.UCI_Chess960 === "true");
  const hasKomi = description.rule_options.includes("Komi");
  const komi = html("input", { type: "number", step: 0.5, value: setup.options.Komi });
  const ruleset = select(
    app.catalogue.options.Rules.choices.map((it) => [it, called(it)]),
    setup.options.Rules,
  );
  const verdict = html("p", { class: "error", role: "status" });
  const options = () => ({ ...setup.options, Komi: komi.value, Rules: ruleset.value });
  /** @returns {Promise<{ fen: string }>} */
  const compose = () =>
    app.referee.study({
      do: "compose",
      options: options(),
      cells: cells.join(""),
      turn,
      rest: rest.read(),
    });
  const finish = async () => {
    const { fen } = await compose();
    await app.begin(
      (it) => it.change({ do: "new", options: options(), fen }),
      (it) => stateFor(app.state, it),
      true,
    );
    dialog.close();
  };
  const done = button(() => dialog.attempt(finish), { class: "primary" }, say("usePosition"));

  const put = (/** @type {number} */ cell) =>
    look.isHole(cells[cell]) || refresh(cells.with(cell, cells[cell] === symbol ? "." : symbol));
  const refresh = async (now = cells) => {
    const [change, plain] = [
      ++changes,
      { last_from: null, last_to: null, winning: [], forbidden: [] },
    ];
    cells = now;
    board.show(
      { setup, description, plies: 0, view: { ...view, board: { ...grid, ...plain, cells } } },
      put,
      false,
    );
    board.element.style.setProperty("--ratio", String(board.ratio));
    const why = await compose().then(
      () => "",
      // The FEN that it begins with is no news here.
      (error) => error.message.replace(/^.*?: /, ""),
    );
    if (change !== changes) return;
    if (why !== verdict.textContent) fill(verdict, why);
    enable(done, !why);
  };
  /** @type {(name: string, image: Node) => Node[]} */
  const labelled = (name, image) => [image, html("span", { class: "unseen" }, name)];
  const men = symbols.map(
    (it) =>
      /** @type {[string, ...Node[]]} */ ([it, ...labelled(look.label(it), picture(look, [it]))]),
  );
  const palette = radios(
    say("putOnBoard"),
    [...men, [".", ...labelled(say("empty"), icon("bin"))]],
    symbol,
    (it) => (symbol = it),
  );
  palette.classList.add("palette");
  const sides = /** @type {const} */ ([1, 2]).map(
    (it) => /** @type {[string, string]} */ ([String(it), sideName(description, it)]),
  );
  const clear = () => {
    rest.clear();
    refresh(cells.map((it) => (look.isHole(it) ? it : ".")));
  };
  const terms = html(
    "div",
    { class: "stack" },
    radios(say("whoMoves"), sides, String(turn), (it) => (turn = it === "1" ? 1 : 2)),
    hasKomi &&
      html("div", { class: "fields" }, field(say("rules"), ruleset), field(say("komi"), komi)),
    rest.element,
  );
  terms.addEventListener("change", () => refresh());
  refresh();
  const resets = [
    button(clear, {}, say("clearBoard")),
    button(() => refresh(start), {}, say("startPosition")),
  ];
  const controls = html(
    "div",
    { class: "stack" },
    palette,
    terms,
    html("div", { class: "row" }, ...resets),
  );
  return html(
    "div",
    { class: "stack" },
    html("div", { class: "editor" }, board.element, controls),
    html("div", { class: "row end" }, verdict, done),
  );
}
