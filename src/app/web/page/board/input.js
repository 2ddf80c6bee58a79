// Making a move by mouse, finger or keyboard. A grid of clear buttons lies over the picture.

import { button, fill, html, set } from "../dom.js";
import { called, say } from "../language.js";
import { Dialog } from "../widgets/dialog.js";
import { picture, range } from "./looks.js";

/** @import { LegalMove, Mark } from "../messages.js" */
/** @import { Access } from "./board.js" */
/** @import { Layout } from "./geometry.js" */
/** @import { Look } from "./looks.js" */
/** @import { Route } from "./routes.js" */

/**
 * @typedef {object} Listener
 * @property {(move: LegalMove) => void} move
 * @property {(cell: number) => void} refuse for a click that does nothing
 * @property {() => void} doubt for a first tap on a cell that takes two
 * @property {(from: number, to: number) => void} draw for a click or a drag with the right button
 */

/** In pixels. A finger chooses a smaller cell with two taps. */
const FINGER = 28;
/** If no more men than this can move, a click on another cell points them out. */
const FEW = 3;

export class BoardInput {
  element = html("div", { class: "cells", role: "grid", "aria-label": say("board") });
  /** The cell that a man is picked up from, and those that it has stepped on since. */
  path = /** @type {number[]} */ ([]);
  /** The cells of the only men that can move, after a click on none of them. */
  reminded = /** @type {number[]} */ ([]);
  /** The cell where a click would place a man. */
  pointed = /** @type {number | null} */ (null);
  /** Where on the board the man is being dragged. */
  drag = /** @type {[number, number] | null} */ (null);
  /** Whether the move that is being shown was dragged there, or taken there step by step. */
  wasCarried = false;
  /** Whether the routes are those of a move ahead of its turn. */
  isEarly = false;
  /** What is being drawn with the right button. */
  stroke = /** @type {Mark | null} */ (null);
  /** @type {Route[]} */
  #routes = [];
  /** @type {Access} */
  #access = false;
  #listener;
  #onChange;
  /** These two are set before any input can come. */
  #layout = /** @type {Layout} */ ({});
  #look = /** @type {Look} */ ({});
  /** @type {HTMLElement[]} by slot */
  #cells = [];
  /** The press that is under way. */
  #press = /** @type {{ wasSelected: boolean, lifts: boolean } | null} */ (null);

  /**
   * @param {Listener} listener
   * @param {() => void} onChange
   */
  constructor(listener, onChange) {
    this.#listener = listener;
    this.#onChange = onChange;
    const { element } = this;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#release());
    element.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.#point(null),
    );
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // After a click, the arrow keys must step through the game, and not through the cells or a text.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
    });
  }

  /** @param {Layout} layout */
  lay(layout) {
    const { columns: width, rows: height, slant, slot } = (this.#layout = layout);
    const middle = Math.floor(height / 2) * width + Math.floor(width / 2);
    this.#cells = range(width * height).map((place) => {
      const cell = html("div", { role: "gridcell", tabindex: place === middle ? 0 : -1 });
      // A screen reader clicks with no pointer.
      cell.addEventListener("click", (event) => event.detail === 0 && this.#activate(slot(place)));
      return cell;
    });
    const row = (/** @type {number} */ y) => {
      const element = html(
        "div",
        { role: "row" },
        ...this.#cells.slice(y * width, (y + 1) * width),
      );
      const [left, right] = [y, height - 1 - y].map((rows) => (100 * slant * rows) / layout.width);
      element.style.setProperty("margin-inline", `${left}% ${right}%`);
      return element;
    };
    fill(this.element, ...range(height).map(row));
  }

  /**
   * @param {Route[]} routes the ways to make the moves that may be made now
   * @param {Access} access
   * @param {Look} look
   * @param {(cell: number) => string} labelOf
   */
  offer(routes, access, look, labelOf) {
    const [wasEarly, [held]] = [this.isEarly && this.#access !== access, this.path];
    [this.#access, this.isEarly] = [access, access === "early"];
    [this.#routes, this.#look, this.wasCarried] = [routes, look, false];
    // A man that was picked up during the other side's turn stays in the hand.
    const isStillHeld = wasEarly && this.origins().has(held);
    if (!isStillHeld) this.drag = this.#press = null;
    this.pointed = null;
    this.#cells.forEach((element, place) =>
      set(element, { "aria-label": labelOf(this.#layout.slot(place)) }),
    );
    this.#hold(isStillHeld ? [held] : []);
  }

  /** @returns {Set<number>} the cells that a man can be picked up from */
  origins() {
    return new Set(
      this.#routes.filter(({ cells }) => cells.length > 1).map(({ cells }) => cells[0]),
    );
  }

  /**
   * The cells that can be chosen next. A far one is where several steps end, or a jump of a man that
   * could also be cloned.
   * @returns {Map<number, boolean>} for each, whether it is a far one
   */
  targets() {
    const [routes, taken] = [this.#open(), this.path.length];
    const clones = this.#routes.some(({ move, cells }) => move.from === null && cells.length > 1);
    const targets = new Map(routes.map(({ cells }) => [cells[cells.length - 1], true]));
    for (const { move, cells } of routes) targets.set(cells[taken], clones && move.from !== null);
    return targets;
  }

  /** @returns {Route[]} those that go on from the path, or that place a man if none is held */
  #open() {
    const { path } = this;
    return this.#routes.filter(({ cells }) =>
      path.length === 0
        ? cells.length === 1
        : cells.length > path.length && path.every((cell, step) => cells[step] === cell),
    );
  }

  /**
   * The open routes whose next step is to `cell`, or else those that end there.
   * @param {number} cell
   * @returns {Route[]}
   */
  #routesTo(cell) {
    const [width, { falls }, routes] = [this.#layout.columns, this.#look, this.#open()];
    const isThere = (/** @type {number} */ to) =>
      falls ? to % width === cell % width : to === cell;
    const stepping = routes.filter(({ cells }) => isThere(cells[this.path.length]));
    return stepping.length > 0 ? stepping : routes.filter(({ move }) => move.to === cell);
  }

  /**
   * @param {number[]} path
   * @param {number[]} reminded
   */
  #hold(path, reminded = []) {
    [this.path, this.reminded] = [path, reminded];
    const [origins, held] = [this.origins(), path.at(-1)];
    this.#cells.forEach((element, place) => {
      const here = this.#layout.slot(place);
      set(element, {
        class: (origins.has(here) || here === held) && (this.isEarly ? "early" : "origin"),
        "aria-selected": here === held && "true",
        "aria-description": !this.isEarly && this.#routesTo(here).length > 0 && say("legalCell"),
      });
    });
    this.#onChange();
  }

  /** @param {number | null} cell */
  #point(cell) {
    const pointed =
      cell === null || this.isEarly ? null : (this.#routesTo(cell)[0]?.move.to ?? null);
    if (pointed === this.pointed) return;
    this.pointed = pointed;
    this.#onChange();
  }

  /**
   * Moves or steps there, or picks up what is there, or puts down what is held.
   * @param {number} cell
   */
  #activate(cell) {
    if (typeof this.#access === "function") return void this.#access(cell);
    const [{ path }, routes, origins] = [this, this.#routesTo(cell), this.origins()];
    const [moves, held] = [routes.map(({ move }) => move), path.at(-1)];
    if (routes.some(({ cells }) => cells[path.length] === cell && cells.length > path.length + 1)) {
      return this.#hold([...path, cell]);
    }
    this.wasCarried ||= path.length > 1;
    // Castling in Chess960 may leave the king in place, which must not happen by a slip.
    if (moves.length === 1 && cell !== held) return this.#listener.move(moves[0]);
    if (moves.length > 0) return this.#ask(moves);
    // A route may end where longer ones go on. A second click there ends the move.
    const ended = this.#routes.filter(({ cells }) => path.length > 1 && `${cells}` === `${path}`);
    if (cell === held && ended.length > 0) return this.#ask(ended.map(({ move }) => move));
    this.wasCarried = false;
    if (cell !== held && origins.has(cell)) return this.#hold([cell]);
    this.#hold([], held === undefined && origins.size <= FEW ? [...origins] : []);
    this.#listener.refuse(cell);
  }

  /** @param {LegalMove[]} moves that have the same cells, such as promotions */
  #ask(moves) {
    const dialog = new Dialog(say("whichMove"));
    const isWhite = (moves[0].to ?? 0) < this.#layout.columns;
    const choice = (/** @type {LegalMove} */ move) => {
      const letter = this.#look.name === "pieces" && /=([QRBN])/.exec(move.name)?.[1];
      const choose = () => {
        dialog.close();
        // The clock may have run out meanwhile.
        if (this.#routes.some((route) => route.move === move)) this.#listener.move(move);
      };
      if (!letter) return button(choose, {}, move.name);
      const man = picture(this.#look, [isWhite ? letter : letter.toLowerCase()]);
      return button(
        choose,
        { autofocus: letter === "Q" },
        man,
        called(`man-${letter.toLowerCase()}`),
      );
    };
    const worth = (/** @type {LegalMove} */ { name }) => "QRBN".indexOf(name.split("=")[1]?.[0]);
    fill(
      dialog.body,
      html(
        "div",
        { class: "row choices" },
        ...moves.toSorted((a, b) => worth(a) - worth(b)).map(choice),
      ),
    );
    this.wasCarried = false;
    dialog.show();
  }

  /**
   * @param {PointerEvent} event
   * @returns {{ point: [number, number], cell: number | null, pixels: number }}
   */
  #locate({ clientX, clientY }) {
    const [box, { width, height, centre, slot }] = [
      this.element.getBoundingClientRect(),
      this.#layout,
    ];
    const pixels = box.width / width;
    const [x, y] = [(clientX - box.left) / pixels, (clientY - box.top) / pixels];
    const distances = this.#cells.map((_, place) =>
      Math.hypot(centre(place)[0] - x, centre(place)[1] - y),
    );
    const least = Math.min(...distances);
    // No point of a cell is further from its centre than a square's corner is.
    const isInside = x >= 0 && x < width && y >= 0 && y < height && least < 0.71;
    return { point: [x, y], pixels, cell: isInside ? slot(distances.indexOf(least)) : null };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { cell } = this.#locate(event);
    if (event.button === 2 && cell !== null) {
      this.stroke = { shape: "circle", cell };
      this.element.setPointerCapture(event.pointerId);
    }
    if (event.button !== 0 || cell === null) return;
    const wasSelected = cell === this.path.at(-1);
    const lifts = wasSelected || (this.origins().has(cell) && this.#routesTo(cell).length === 0);
    this.#press = { wasSelected, lifts };
    if (!lifts) return;
    this.element.setPointerCapture(event.pointerId);
    if (!wasSelected) this.#hold([cell]);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { point, cell } = this.#locate(event);
    if (this.stroke && cell !== null) {
      const from = this.stroke.cell;
      this.stroke =
        cell === from ? { shape: "circle", cell } : { shape: "arrow", cell: from, to: cell };
      this.#onChange();
    } else if (this.#press?.lifts) {
      this.drag = point;
      this.#onChange();
    } else if (event.pointerType !== "touch") {
      this.#point(cell);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, stroke, { cell, pixels }] = [this.#press, this.stroke, this.#locate(event)];
    this.#release();
    if (stroke && cell !== null) return this.#listener.draw(stroke.cell, cell);
    if (!press || cell === null) return;
    if (!press.lifts) {
      const isUnsure = event.pointerType === "touch" && pixels < FINGER && this.path.length === 0;
      const to = this.#routesTo(cell)[0]?.move.to;
      if (!isUnsure || to === undefined || to === this.pointed) return this.#activate(cell);
      this.#point(cell);
      if (!this.isEarly) this.#listener.doubt();
    } else if (cell === this.path.at(-1)) {
      if (press.wasSelected) this.#activate(cell);
    } else if (this.#routesTo(cell).length > 0) {
      this.wasCarried = true;
      this.#activate(cell);
    } else {
      this.#hold([]);
    }
  }

  #release() {
    this.#press = this.drag = this.stroke = null;
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const place = this.#cells.findIndex((cell) => cell === event.target);
    const { columns: width, rows: height } = this.#layout;
    const [x, y] = [place % width, Math.floor(place / width)];
    /** @type {Record<string, [number, number]>} */
    const neighbours = {
      ArrowLeft: [Math.max(x - 1, 0), y],
      ArrowRight: [Math.min(x + 1, width - 1), y],
      ArrowUp: [x, Math.max(y - 1, 0)],
      ArrowDown: [x, Math.min(y + 1, height - 1)],
      Home: [0, y],
      End: [width - 1, y],
    };
    if (event.key in neighbours) {
      const next = neighbours[event.key][1] * width + neighbours[event.key][0];
      this.#cells[place].tabIndex = -1;
      set(this.#cells[next], { tabindex: 0 }).focus();
      this.#point(this.#layout.slot(next));
    } else if (event.key === "Enter" || event.key === " ") {
      this.#activate(this.#layout.slot(place));
    } else if (event.key === "Escape") {
      this.#hold([]);
      if (this.isEarly) this.#listener.refuse(this.#layout.slot(place));
    } else {
      return;
    }
    event.preventDefault();
  }
}
