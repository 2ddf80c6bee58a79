// Making a move by mouse, finger or keyboard. A grid of clear buttons lies over the picture.

import { button, fill, html, set } from "../dom.js";
import { called, say } from "../language.js";
import { Dialog } from "../widgets/dialog.js";
import { picture, range } from "./looks.js";

/** @import { LegalMove } from "../messages.js" */
/** @import { Layout } from "./geometry.js" */
/** @import { Look } from "./looks.js" */

/** In pixels. A finger chooses a smaller cell with two taps. */
const FINGER = 28;

export class BoardInput {
  element = html("div", { class: "cells", role: "grid", "aria-label": say("board") });
  /** @type {LegalMove[]} */
  moves = [];
  /** The cell that a man is picked up from. */
  selected = /** @type {number | null} */ (null);
  /** The cell where a click would place a man. */
  pointed = /** @type {number | null} */ (null);
  /** Where on the board the man is being dragged. */
  drag = /** @type {[number, number] | null} */ (null);
  /** Whether the move that is being shown was dragged there. */
  wasDragged = false;
  #onMove;
  #onChange;
  /** These two are set before any input can come. */
  #layout = /** @type {Layout} */ ({});
  #look = /** @type {Look} */ ({});
  /** @type {HTMLElement[]} by slot */
  #cells = [];
  /** The press that is under way. */
  #press = /** @type {{ wasSelected: boolean, lifts: boolean } | null} */ (null);

  /**
   * @param {(move: LegalMove) => void} onMove
   * @param {() => void} onChange
   */
  constructor(onMove, onChange) {
    this.#onMove = onMove;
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
    // A click leaves the focus alone, so that the arrow keys go on stepping through the game.
    element.addEventListener("mousedown", (event) => event.preventDefault());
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
   * @param {LegalMove[]} moves those that may be made now
   * @param {Look} look
   * @param {(cell: number) => string} labelOf
   */
  offer(moves, look, labelOf) {
    [this.moves, this.#look, this.wasDragged] = [moves, look, false];
    this.selected = this.pointed = this.drag = this.#press = null;
    const origins = new Set(moves.map((move) => move.from));
    this.#cells.forEach((element, place) => {
      const cell = this.#layout.slot(place);
      set(element, { "aria-label": labelOf(cell), class: origins.has(cell) && "origin" });
    });
    this.#select(null);
  }

  /** @param {number | null} cell */
  #select(cell) {
    this.selected = cell;
    this.#cells.forEach((element, place) => {
      const here = this.#layout.slot(place);
      const isOpen = this.#movesTo(here).length > 0;
      set(element, {
        "aria-selected": here === cell && "true",
        "aria-description": isOpen && say("legalCell"),
      });
    });
    this.#onChange();
  }

  /**
   * @param {number} cell
   * @returns {LegalMove[]}
   */
  #movesTo(cell) {
    const [width, { falls }] = [this.#layout.columns, this.#look];
    const isThere = (/** @type {number} */ to) =>
      falls ? to % width === cell % width : to === cell;
    return this.moves.filter(
      ({ from, to }) => from === this.selected && to !== null && isThere(to),
    );
  }

  /** @param {number | null} cell */
  #point(cell) {
    const pointed = cell === null ? null : (this.#movesTo(cell)[0]?.to ?? null);
    if (pointed === this.pointed) return;
    this.pointed = pointed;
    this.#onChange();
  }

  /**
   * Moves there, or picks up what is there, or puts down what is held.
   * @param {number} cell
   */
  #activate(cell) {
    const moves = this.#movesTo(cell);
    // Castling in Chess960 may leave the king in place, which must not happen by a slip.
    if (moves.length === 1 && cell !== this.selected) return this.#onMove(moves[0]);
    if (moves.length > 0) return this.#ask(moves);
    const isOrigin = cell !== this.selected && this.moves.some((move) => move.from === cell);
    this.#select(isOrigin ? cell : null);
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
        if (this.moves.includes(move)) this.#onMove(move);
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
    this.wasDragged = false;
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
    if (event.button !== 0 || cell === null) return;
    const wasSelected = cell === this.selected;
    const lifts =
      this.moves.some((move) => move.from === cell) &&
      (wasSelected || this.#movesTo(cell).length === 0);
    this.#press = { wasSelected, lifts };
    if (!lifts) return;
    this.element.setPointerCapture(event.pointerId);
    this.#select(cell);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { point, cell } = this.#locate(event);
    if (this.#press?.lifts) {
      this.drag = point;
      this.#onChange();
    } else if (event.pointerType !== "touch") {
      this.#point(cell);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, { cell, pixels }] = [this.#press, this.#locate(event)];
    this.#release();
    if (!press || cell === null) return;
    if (!press.lifts) {
      const isUnsure = event.pointerType === "touch" && pixels < FINGER && this.selected === null;
      if (isUnsure && this.pointed !== this.#movesTo(cell)[0]?.to) this.#point(cell);
      else this.#activate(cell);
    } else if (cell === this.selected) {
      if (press.wasSelected) this.#activate(cell);
    } else if (this.#movesTo(cell).length > 0) {
      this.wasDragged = true;
      this.#activate(cell);
    } else {
      this.#select(null);
    }
  }

  #release() {
    this.#press = this.drag = null;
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
      this.#select(null);
    } else {
      return;
    }
    event.preventDefault();
  }
}
