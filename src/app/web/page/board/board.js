// A board of any game. It draws what the referee describes.

import { fill, html, set, svg } from "../dom.js";
import { say } from "../language.js";
import { cellNames, describedGround, layOut } from "./geometry.js";
import { BoardInput } from "./input.js";
import { lookOf, range } from "./looks.js";
import {
  at,
  barredMarks,
  crosses,
  drawnMarks,
  engineMarks,
  square,
  targetMarks,
  territory,
  trail,
  winningLine,
} from "./marks.js";
import { earlyRoutes, routesOf, stopsOf } from "./routes.js";

/** @import { Grid, View } from "../messages.js" */
/** @import { Position } from "../referee.js" */
/** @import { Listener } from "./input.js" */
/** @import { Look } from "./looks.js" */
/** @import { Centre, Marks } from "./marks.js" */

/**
 * What a click may do: nothing, make a move, plan one for the side that is waiting, or choose a cell.
 * @typedef {boolean | "early" | ((cell: number) => unknown)} Access
 */
/** @typedef {Position & { open?: number[] }} Shown a position, with the cells that its count gives to nobody */

/** The margin for the labels, as a share of the longer side. */
const MARGIN = 0.045;
/** In cells. Larger labels would run into each other. */
const WIDEST_MARGIN = 1.2;
/** The further room, in cells, that goal edges and the tips of hexagons take. */
const RIM = 0.4;
/** The milliseconds that a man takes for each leg of a move that has several. */
const LEG = 170;

export class Board {
  element = html("div", { class: "board" });
  /** Its width over its height. */
  ratio = 1;
  /** @type {Marks} */
  marks = {};
  #layers = {
    ground: svg("g"),
    under: svg("g"),
    men: svg("g"),
    over: svg("g"),
    hand: svg("g"),
    engine: svg("g"),
  };
  #picture = svg("svg", { "aria-hidden": "true" }, ...Object.values(this.#layers));
  #input;
  #margin;
  /** @type {Position | null} */
  #position = null;
  /** @type {Centre} */
  #centre = () => [0, 0];
  /** It is set whenever a position is shown. */
  #look = /** @type {Look} */ ({});
  /** What the ground was drawn for. */
  #shape = "";
  /** @type {Map<number, SVGElement>} */
  #men = new Map();

  /**
   * @param {Listener} [listener] Without it, the board is only a picture.
   * @param {number} margin
   */
  constructor(listener, margin = MARGIN) {
    this.#margin = margin;
    this.#input = listener && new BoardInput(listener, () => this.#drawHand());
  }

  /**
   * @param {Shown} position
   * @param {Access} access
   * @param {boolean} isFlipped
   */
  show(position, access, isFlipped) {
    const { description, view } = position;
    const before = this.#position;
    this.#position = position;
    const look = (this.#look = lookOf(description));
    set(this.element, { class: `board look-${description.look}`, "data-fen": view.fen });
    if (!view.board) return this.#showDiagram(view.diagram);

    const shape = `${view.game} ${isFlipped} ${view.board.cells.map(look.isHole)}`;
    if (shape !== this.#shape) this.#drawGround(view.board, isFlipped);
    this.#shape = shape;
    this.#drawMen(position, view.board);
    if (before && isNext(before, position)) this.#animate(before.view, view, view.board);
    this.mark({});
    const routes =
      access === true ? routesOf(position) : access === "early" ? earlyRoutes(position) : [];
    this.#input?.offer(routes, access, look, (cell) => cellLabel(position, look, cell));
  }

  /** @param {Marks} marks */
  mark(marks) {
    const grid = this.#position?.view.board;
    this.marks = marks;
    // A badge would hide what an annotator has drawn on its cell.
    const drawn = this.#position?.marks?.flatMap(({ cell, to }) => (to === undefined ? cell : []));
    const advice = marks.advice?.filter(
      ({ move }) => move.from !== null || !drawn?.includes(move.to ?? -1),
    );
    if (grid)
      fill(
        this.#layers.engine,
        ...engineMarks(this.#centre, grid, this.#look, { ...marks, advice }),
      );
  }

  /** @param {string[]} rows */
  #showDiagram(rows) {
    [this.#shape, this.ratio] = ["", 1.4];
    fill(this.element, html("pre", { class: "diagram", tabindex: 0 }, rows.join("\n")));
  }

  /**
   * @param {Grid} grid
   * @param {boolean} isFlipped
   */
  #drawGround(grid, isFlipped) {
    const look = this.#look;
    const layout = layOut(look.geometry?.tiling ?? "squares", grid, isFlipped);
    const { width, height, slant, at, slot } = layout;
    const rim = slant || look.geometry?.goals.flat().length ? RIM : 0;
    const band =
      Math.min(this.#margin * Math.max(width, height), WIDEST_MARGIN) *
      (look.geometry?.names ? 0.4 : 1);
    const margin = band + rim;
    // A rhombus's sharp corners reach further to the sides.
    const side = margin + slant;
    const box = { x: -side, y: -margin, width: width + 2 * side, height: height + 2 * margin };
    this.#centre = (cell) => layout.centre(slot(cell));
    /** @type {(labels: string[]) => string[]} */
    const inOrder = (labels) => (isFlipped ? labels.toReversed() : labels);
    const labels = svg(
      "g",
      { class: "labels", transform: "scale(.01)", "font-size": 58 * band },
      ...inOrder(grid.columns).map((label, x) => {
        const [across] = at(x + slant * (0.5 + rim + band / 2), layout.rows - 1);
        return svg("text", { x: 100 * across, y: 100 * (height + rim + band / 2) }, label);
      }),
      ...inOrder(look.falls ? [] : grid.rows).map((label, y) => {
        const [across, down] = at(-0.5 - rim - band / 2, y);
        return svg("text", { x: 100 * across, y: 100 * down }, label);
      }),
    );
    const frame = svg("rect", { class: "frame", rx: band / 3, ...box });
    const isDescribed = look.geometry || grid.cells.some(look.isHole);
    const ground = isDescribed ? describedGround(look, grid, layout) : look.ground(width, height);
    const names = look.geometry?.names;
    fill(this.#layers.ground, frame, ...ground, names ? cellNames(names, layout) : labels);
    set(this.#picture, { viewBox: Object.values(box).join(" ") });
    this.ratio = box.width / box.height;
    this.#input?.lay(layout);
    this.element.style.setProperty(
      "--inset",
      `${(100 * margin) / box.height}% ${(100 * side) / box.width}%`,
    );
    fill(this.element, this.#picture, this.#input?.element);
  }

  /**
   * @param {Shown} position
   * @param {Grid} grid
   */
  #drawMen(
    { count, view, check, marks = [], open = [] },
    { cells, last_from: from, last_to: to, winning, forbidden = [] },
  ) {
    const [look, centre] = [this.#look, this.#centre];
    const man = (/** @type {number} */ cell) =>
      svg("g", { class: count?.dead.includes(cell) && "dead" }, look.man(cells[cell]));
    this.#men = new Map(
      range(cells.length).flatMap((cell) =>
        cells[cell] === "." || look.isHole(cells[cell]) ? [] : [[cell, man(cell)]],
      ),
    );
    // The one that has just moved passes over the others.
    const order = [...this.#men].sort(([a], [b]) => Number(a === to) - Number(b === to));
    fill(this.#layers.men, ...order.map(([cell, element]) => at(centre, cell, element)));
    const isRound =
      ["stones", "discs", "drops"].includes(look.name) ||
      (look.geometry?.tiling ?? "squares") !== "squares";
    const last = [...new Set(stopsOf(look, { from, to, name: view.record.at(-1) ?? "" }))];
    const ring = (/** @type {number} */ cell) => {
      const letter = cells[cell];
      if (letter === ".") return svg("circle", { class: "last-ring left", r: 0.2 });
      return look.hasGlyph(letter)
        ? svg("circle", { class: "last-ring around", r: 0.5 * look.sizeOf(letter) })
        : svg("circle", { class: `last-ring on-${letter}`, r: look.falls ? 0.41 : 0.22 });
    };
    // On a board of the game's own shape, the winning cells need not lie in a line.
    const dot = (/** @type {number} */ cell) =>
      at(centre, cell, svg("circle", { class: "won", r: 0.1 }));
    fill(
      this.#layers.under,
      ...(isRound ? [] : last.map((cell) => at(centre, cell, square("last", 1)))),
      typeof check === "number" && at(centre, check, svg("circle", { class: "checked", r: 0.5 })),
    );
    fill(
      this.#layers.over,
      ...(isRound ? last.map((cell) => at(centre, cell, ring(cell))) : []),
      ...crosses(centre, forbidden),
      ...(count ? territory(centre, count) : []),
      ...open.map((cell) => at(centre, cell, square("unowned", 0.26))),
      ...drawnMarks(centre, cells, marks),
      ...(look.geometry ? winning.map(dot) : winningLine(centre, winning)),
    );
  }

  /**
   * @param {View} before
   * @param {View} view
   * @param {Grid} grid
   */
  #animate(before, view, { cells, last_from: from, last_to: to }) {
    if (to === null) return;
    for (const [cell, man] of this.#look.isCounted ? this.#men : []) {
      man.classList.toggle("turning", cell !== to && before.board?.cells[cell] !== cells[cell]);
    }
    if (this.#input?.wasCarried) return;
    const [x, y] = this.#centre(to);
    const [startX, startY] = from !== null ? this.#centre(from) : [x, this.#look.falls ? 0.5 : y];
    const mover = this.#men.get(to);
    const stops = stopsOf(this.#look, { from, to, name: view.record.at(-1) ?? "" }).map(
      this.#centre,
    );
    if (stops.length > 2 && !matchMedia("(prefers-reduced-motion)").matches) {
      const translate = stops.map(([stopX, stopY]) => `${stopX - x}px ${stopY - y}px`);
      mover?.animate({ translate }, LEG * (stops.length - 1));
      return;
    }
    mover?.style.setProperty("--start", `${startX - x}px ${startY - y}px`);
    mover?.classList.add(this.#look.falls ? "falling" : "sliding");
  }

  /** Draws what the player has picked up or points at, and where it can go. */
  #drawHand() {
    const [input, view, centre] = [this.#input, this.#position?.view, this.#centre];
    if (!input || !view?.board) return;
    const { path, pointed, drag, reminded } = input;
    const [look, targets, held] = [
      this.#look,
      input.isEarly ? new Map() : input.targets(),
      path.at(-1),
    ];
    const isAway = drag !== null || path.length > 1;
    for (const [cell, man] of this.#men) man.classList.toggle("lifted", isAway && cell === path[0]);
    const letter = held === undefined ? look.letters[view.turn - 1] : view.board.cells[path[0]];
    const isKnown = held === undefined && !look.nameOf && !look.hasSides;
    // Where nearly every empty cell is a move, the few others are marked.
    const marksBarred = look.fillsAnyCell && targets.size > 0 && input.origins().size === 0;
    const outline = (/** @type {number} */ cell) =>
      look.geometry?.tiling === "points"
        ? svg("circle", { class: "selected", r: 0.5 * look.sizeOf(view.board?.cells[cell] ?? ".") })
        : square("selected", 0.94);
    fill(
      this.#layers.hand,
      path.length > 1 && trail(centre, path),
      ...(held === undefined ? reminded : [held]).map((cell) => at(centre, cell, outline(cell))),
      held !== undefined && isAway && !drag && at(centre, held, look.man(letter)),
      ...(marksBarred ? barredMarks : targetMarks)(centre, view.board, targets),
      pointed !== null &&
        isKnown &&
        at(centre, pointed, svg("g", { class: "ghost" }, look.man(letter))),
      ...(input.stroke ? drawnMarks(centre, view.board.cells, [input.stroke]) : []),
      drag && svg("g", { transform: `translate(${drag}) scale(1.1)` }, look.man(letter)),
    );
  }
}

/**
 * @param {Position} before
 * @param {Position} after
 * @returns {boolean}
 */
function isNext(before, after) {
  return before.view.game === after.view.game && before.plies + 1 === after.plies;
}

/**
 * What a screen reader says of a cell.
 * @param {Position} position
 * @param {Look} look
 * @param {number} cell
 * @returns {string}
 */
function cellLabel({ view: { board }, count, check, marks = [] }, look, cell) {
  if (!board) return "";
  const [width, letter] = [board.columns.length, board.cells[cell]];
  const [column, row] = [board.columns[cell % width], board.rows[Math.floor(cell / width)]];
  const words = [
    look.falls ? say("columnAndRow", column, row) : look.geometry?.names?.[cell] || column + row,
    letter === "." ? say("empty") : look.isHole(letter) ? say("noCell") : look.label(letter),
    cell === board.last_to && say("lastCell"),
    board.winning.includes(cell) && say("winningCell"),
    board.forbidden?.includes(cell) && say("forbiddenCell"),
    count?.dead.includes(cell) && say("deadCell"),
    cell === check && say("checkedCell"),
    ...marks
      .filter((it) => it.cell === cell)
      .map((it) => (it.shape === "label" ? it.text : say(it.shape))),
  ];
  return words.filter(Boolean).join(", ");
}
