// The board between its two players, with the moves that have no cell below it.

import { Board } from "../board/board.js";
import { lookOf, picture, token } from "../board/looks.js";
import { button, enable, fill, html, refill } from "../dom.js";
import { Refusal } from "../engine.js";
import { iconButton } from "../icons.js";
import { called, say } from "../language.js";
import { humanOf, other, remember } from "../state.js";
import { moveName } from "./moves.js";
import { endingAt, komiText, openCells, sideName } from "./status.js";

/** @import { App } from "../app.js" */
/** @import { Access } from "../board/board.js" */
/** @import { LegalMove, Side } from "../messages.js" */
/** @import { Position } from "../referee.js" */

/**
 * @typedef {object} Hands what a screen does with the board's input
 * @property {(move: string) => void} move
 * @property {(cells: number[]) => void} [plan] for a move ahead of its turn. No cells take it back.
 * @property {(from: number, to: number) => void} [draw]
 */

export class BoardPane {
  #app;
  #hands;
  /** @type {Access} */
  #access = false;
  /** Counts what has been shown, so that a late preview is dropped. */
  #showings = 0;
  /** The engine's marks, while a preview has the board. */
  #covered = /** @type {Board["marks"] | null} */ (null);
  #players = [html("div", { class: "player" }), html("div", { class: "player" })];
  #toast = html("p", { class: "toast", role: "status" });
  /** By side. */
  clocks = [
    html("span", { class: "clock", role: "timer" }),
    html("span", { class: "clock", role: "timer" }),
  ];
  board = new Board({
    move: (move) => this.#play(move),
    refuse: (cell) => this.#refuse(cell),
    doubt: () => fill(this.#toast, say("tapAgain")),
    draw: (from, to) => (this.#hands.draw ? this.#hands.draw(from, to) : this.#hands.plan?.([])),
  });
  /** Buttons for the moves that have no cell, such as a pass. */
  otherMoves = html("div", { class: "row other-moves" });
  flip = iconButton("flip", say("flip"), () => this.#flip());

  /**
   * @param {App} app
   * @param {Hands} hands
   * @param {Node} [beside] what goes next to the board
   */
  constructor(app, hands, beside) {
    this.#app = app;
    this.#hands = hands;
    const middle = html("div", { class: "middle" }, beside, this.board.element);
    this.element = html(
      "section",
      { class: "pane" },
      this.#players[0],
      middle,
      this.#players[1],
      this.#toast,
    );
    this.entry = this.#entry();
  }

  /** @returns {boolean} whether the second player sits at the bottom */
  get isTurned() {
    const { state } = this.#app;
    return (humanOf(state) === 2) !== state.isFlipped;
  }

  /**
   * @param {Position} position
   * @param {Access} access
   */
  #showBoard(position, access) {
    const look = lookOf(position.description);
    const isFlipped = look.hasSides ? this.isTurned : this.#app.state.isFlipped && !look.falls;
    this.board.show({ ...position, open: openCells(position) }, access, isFlipped);
  }

  /**
   * @param {Position} position
   * @param {Access} access
   */
  show(position, access) {
    const { description, view } = position;
    [this.#access, this.#covered] = [access, null];
    this.#showings++;
    fill(this.#toast);
    this.#showBoard(position, access);
    this.element.style.setProperty("--ratio", String(this.board.ratio));
    this.element.classList.toggle("turned", this.isTurned);
    const top = this.isTurned ? 1 : 2;
    this.#showPlayer(this.#players[0], position, top);
    this.#showPlayer(this.#players[1], position, other(top));
    const others = view.moves.filter((move) => move.to === null || !view.board);
    const buttons = others.map((move) => {
      const label = move.name === "pass" ? say("pass") : moveName(move.name, description);
      const element = button(() => this.#play(move), { "data-key": move.move }, label);
      enable(element, access === true);
      return element;
    });
    refill(this.otherMoves, ...buttons);
  }

  /** @param {Board["marks"]} marks */
  mark(marks) {
    if (this.#covered) this.#covered = marks;
    else this.board.mark(marks);
  }

  /**
   * Shows the position after some `moves` from `node`, until `endPreview`.
   * @param {number} node
   * @param {string[]} moves
   * @returns {Promise<void>}
   */
  async preview(node, moves) {
    const showing = ++this.#showings;
    const position = await this.#app.look(node, moves);
    if (showing !== this.#showings) return;
    this.#covered ??= this.board.marks;
    this.#showBoard(position, false);
  }

  endPreview() {
    this.#showings++;
    if (this.#covered) this.#redraw(this.#covered);
  }

  /** @param {Board["marks"]} marks */
  #redraw(marks) {
    if (!this.#app.position) return;
    this.show(this.#app.position, this.#access);
    this.board.mark(marks);
  }

  /**
   * @param {HTMLElement} element
   * @param {Position} position
   * @param {Side} side
   */
  #showPlayer(element, position, side) {
    const { description, view, prisoners, captured } = position;
    const { state } = this.#app;
    const isToMove = view.turn === side && !endingAt(this.#app, position);
    const hasKomi = side === 2 && description.rule_options.includes("Komi");
    const look = lookOf(description);
    const men = look.isCounted && view.board?.cells.filter((it) => it === look.letters[side - 1]);
    const facts = [
      whoPlays(this.#app, side),
      prisoners && say("prisoners", prisoners[side - 1]),
      hasKomi && komiText(this.#app),
      men && say("discs", men.length),
    ];
    const taken = [...(captured?.[side - 1] ?? "")].sort();
    const label = say("captured", taken.map(look.label).join(", "));
    fill(
      element,
      token(look, side),
      html("strong", {}, sideName(description, side)),
      html("span", { class: "facts" }, facts.filter(Boolean).join(" · ")),
      taken.length > 0 &&
        html(
          "span",
          { class: "captured", role: "img", "aria-label": label },
          ...taken.map((it) => picture(look, [it])),
        ),
      isToMove && html("span", { class: "turn" }, say("toMove")),
      state.clock && state.mode === "play" && this.clocks[side - 1],
    );
  }

  /** @param {LegalMove} move */
  #play({ move, from, to }) {
    if (this.#access === "early") this.#hands.plan?.([from, to].flatMap((it) => it ?? []));
    else if (this.#access === true && this.#app.position) this.#hands.move(move);
  }

  /**
   * Where a stone may go on nearly any cell, the engine says why it may not go on this one.
   * @param {number} cell
   */
  #refuse(cell) {
    const { position, node } = this.#app;
    const grid = position?.view.board;
    if (this.#access === "early") return this.#hands.plan?.([]);
    if (this.#access !== true || grid?.cells[cell] !== "." || !position) return;
    if (
      !lookOf(position.description).fillsAnyCell ||
      position.view.moves.some((it) => it.from !== null)
    )
      return;
    const width = grid.columns.length;
    const name = grid.columns[cell % width] + grid.rows[Math.floor(cell / width)];
    this.#app.attempt(this.#app.look(node, [name]));
  }

  #flip() {
    const { state } = this.#app;
    state.isFlipped = !state.isFlipped;
    remember(state);
    this.#redraw(this.#covered ?? this.board.marks);
  }

  /** @returns {HTMLFormElement} a field to type moves in */
  #entry() {
    const label = say("typeMove");
    const input = html("input", {
      "aria-label": label,
      placeholder: label,
      spellcheck: "false",
      autocapitalize: "off",
    });
    const form = html("form", { class: "entry" }, input);
    const submit = async () => {
      const { position, node, signal } = this.#app;
      if (!position || !input.value.trim()) return;
      if (this.#access !== true) throw new Refusal(say("notNow"));
      const move = ["pass", "swap"].find((name) => called(name) === input.value) ?? input.value;
      // A move that is refused stays in the field, to be mended.
      await this.#app.look(node, [move]);
      signal.throwIfAborted();
      this.#hands.move(move);
      input.value = "";
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#app.attempt(submit());
    });
    return form;
  }
}

/**
 * @param {App} app
 * @param {Side} side
 * @returns {string | null}
 */
function whoPlays({ state, study }, side) {
  const seat = state.seats[side - 1];
  if (!seat) return humanOf(state) ? say("you") : study.outline.players[side - 1];
  return `${seat.algorithm === "auto" ? "Plyad" : called(seat.algorithm)} · ${called(seat.level)}`;
}
