// What is drawn on a board besides its men.

import { svg } from "../dom.js";
import { range } from "./looks.js";
import { stopsOf } from "./routes.js";

/** @import { Count, Grid, LegalMove, Mark } from "../messages.js" */
/** @import { Look } from "./looks.js" */

/** @typedef {(cell: number) => [number, number]} Centre */

/**
 * @typedef {object} Advice what the engine makes of a move
 * @property {LegalMove} move
 * @property {string} label
 * @property {"best" | "win" | "draw" | "loss" | "open"} tone
 * @property {number} weight from 0 to 1
 */

/**
 * @typedef {object} Marks
 * @property {Advice[]} [advice] the best first
 * @property {number[]} [plan] the cells of a move that waits for its turn
 * @property {number[]} [ownership] for each cell, from 1 for the first player to -1
 */

/**
 * @param {Centre} centre
 * @param {number} cell
 * @param {(SVGElement | false)[]} children
 * @returns {SVGGElement}
 */
export function at(centre, cell, ...children) {
  return svg("g", { transform: `translate(${centre(cell)})` }, ...children);
}

/**
 * @param {string} name its class
 * @param {number} size
 * @returns {SVGElement}
 */
export function square(name, size) {
  return svg("rect", { class: name, x: -size / 2, y: -size / 2, width: size, height: size });
}

/**
 * A cross on each of `cells`.
 * @param {Centre} centre
 * @param {number[]} cells
 * @returns {SVGElement[]}
 */
export function crosses(centre, cells) {
  const cross = () => svg("path", { class: "barred", d: "M-.15-.15l.3.3M.15-.15l-.3.3" });
  return cells.map((cell) => at(centre, cell, cross()));
}

/**
 * A cross on each empty cell that is not among `targets`, and has none yet.
 * @param {Centre} centre
 * @param {Grid} grid
 * @param {Map<number, boolean>} targets
 * @returns {SVGElement[]}
 */
export function barredMarks(centre, { cells, forbidden = [] }, targets) {
  const isBarred = (/** @type {number} */ cell) =>
    cells[cell] === "." && !targets.has(cell) && !forbidden.includes(cell);
  return crosses(centre, range(cells.length).filter(isBarred));
}

/**
 * @param {Centre} centre
 * @param {Grid} grid
 * @param {Map<number, boolean>} targets for each, whether it is a far one, which gets a hollow dot
 * @returns {SVGElement[]}
 */
export function targetMarks(centre, { cells }, targets) {
  return [...targets].map(([cell, isFar]) => {
    const dot = { class: isFar ? "target far" : "target", r: 0.13 };
    const mark = cells[cell] === "." ? dot : { class: "target taken", r: 0.44 };
    return at(centre, cell, svg("circle", mark));
  });
}

/**
 * The way that a man has gone.
 * @param {Centre} centre
 * @param {number[]} cells
 * @returns {SVGElement}
 */
export function trail(centre, cells) {
  return svg("polyline", { class: "trail", points: cells.map(centre).join(" ") });
}

/**
 * @param {Centre} centre
 * @param {number[]} cells
 * @returns {SVGElement[]}
 */
export function winningLine(centre, cells) {
  if (cells.length === 0) return [];
  const points = cells
    .toSorted((a, b) => a - b)
    .map(centre)
    .join(" ");
  return ["winning halo", "winning"].map((name) => svg("polyline", { class: name, points }));
}

/**
 * @param {Centre} centre
 * @param {Count} count
 * @returns {SVGElement[]}
 */
export function territory(centre, count) {
  const owners = ["owner black", "owner white"];
  return count.territory.flatMap((cells, side) =>
    cells.map((cell) => at(centre, cell, square(owners[side], 0.34))),
  );
}

/**
 * @param {Centre} centre
 * @param {Grid} grid
 * @param {Look} look
 * @param {Marks} marks
 * @returns {SVGElement[]}
 */
export function engineMarks(centre, { cells }, look, { advice = [], ownership = [], plan = [] }) {
  const owners = ownership.flatMap((share, cell) => {
    const isOwnStone = cells[cell] === (share > 0 ? "x" : "o");
    if (Math.abs(share) < 0.2 || isOwnStone) return [];
    return at(
      centre,
      cell,
      square(`owner likely ${share > 0 ? "black" : "white"}`, 0.46 * Math.abs(share)),
    );
  });
  const shown = advice.toReversed().flatMap(({ move, label, tone, weight }) => {
    const { from, to } = move;
    if (to === null) return [];
    if (from !== null) {
      const stops = stopsOf(look, move).map(centre);
      return stops.slice(1).map((stop, leg) => arrow(stops[leg], stop, tone, weight));
    }
    const text = svg("text", { class: label.length > 3 && "long" }, label);
    const badge = svg(
      "g",
      { class: `badge ${tone}` },
      svg("circle", { r: label ? 0.44 : 0.3 }),
      text,
    );
    badge.classList.toggle("first", weight === 1);
    return at(centre, to, badge);
  });
  return [...plan.map((cell) => at(centre, cell, square("planned", 0.96))), ...owners, ...shown];
}

/** The outlines of the shapes that lie on one cell. */
const OUTLINES = {
  circle: "M-.3 0a.3 .3 0 1 0 .6 0a.3 .3 0 1 0-.6 0z",
  triangle: "M0-.32l.29.5h-.58z",
  square: "M-.23-.23h.46v.46h-.46z",
  cross: "M-.22-.22l.44.44M.22-.22l-.44.44",
  highlight: "M-.46-.46h.92v.92h-.92z",
};

/**
 * What an annotator has drawn.
 * @param {Centre} centre
 * @param {string[]} cells
 * @param {Mark[]} marks
 * @returns {SVGElement[]}
 */
export function drawnMarks(centre, cells, marks) {
  return marks.map(({ shape, cell, to = cell, text = "" }) => {
    const colour = shape !== "label" && /^[RYB]$/.test(text) ? text : "G";
    const group = (/** @type {SVGElement} */ part) =>
      svg(
        "g",
        { class: `drawn ${shape} colour-${colour}${cells[cell] === "x" ? " on-dark" : ""}` },
        part,
      );
    if (shape === "arrow") return group(arrow(centre(cell), centre(to), "own", 0.8));
    if (shape === "line") return group(svg("path", { d: `M${centre(cell)}L${centre(to)}` }));
    const label = { class: text.length > 2 && "long", transform: "scale(.01)" };
    return group(
      at(
        centre,
        cell,
        shape === "label" ? svg("text", label, text) : svg("path", { d: OUTLINES[shape] }),
      ),
    );
  });
}

/**
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @param {string} tone
 * @param {number} weight
 * @returns {SVGElement}
 */
function arrow([x, y], [endX, endY], tone, weight) {
  const length = Math.hypot(endX - x, endY - y) - 0.1;
  const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  const [shaft, head] = [0.03 + 0.07 * weight, 0.14 + 0.13 * weight];
  const neck = length - 1.4 * head;
  return svg("path", {
    class: `arrow ${weight === 1 ? "best" : tone}`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
    d: `M.25 ${shaft}H${neck}V${head}L${length} 0L${neck} ${-head}V${-shaft}H.25z`,
  });
}
