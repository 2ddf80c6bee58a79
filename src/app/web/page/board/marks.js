// What is drawn on a board besides its men.

import { svg } from "../dom.js";
import { range } from "./looks.js";

/** @import { Count, Grid, LegalMove } from "../messages.js" */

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
 * Marks the cells that `moves` go to, or with `marksBarred`, the empty cells that they do not.
 * @param {Centre} centre
 * @param {Grid} grid
 * @param {LegalMove[]} moves
 * @param {boolean} marksBarred
 * @returns {SVGElement[]}
 */
export function legalMarks(centre, { cells }, moves, marksBarred) {
  const targets = new Set(moves.map((move) => move.to));
  const isMarked = (/** @type {number} */ cell) =>
    marksBarred ? cells[cell] === "." && !targets.has(cell) : targets.has(cell);
  const mark = (/** @type {number} */ cell) => {
    if (marksBarred) return svg("path", { class: "barred", d: "M-.13-.13l.26.26M.13-.13l-.26.26" });
    return svg(
      "circle",
      cells[cell] === "." ? { class: "target", r: 0.13 } : { class: "target taken", r: 0.44 },
    );
  };
  return range(cells.length)
    .filter(isMarked)
    .map((cell) => at(centre, cell, mark(cell)));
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
 * @param {Marks} marks
 * @returns {SVGElement[]}
 */
export function engineMarks(centre, { cells }, { advice = [], ownership = [] }) {
  const owners = ownership.flatMap((share, cell) => {
    const isOwnStone = cells[cell] === (share > 0 ? "x" : "o");
    if (Math.abs(share) < 0.2 || isOwnStone) return [];
    return at(
      centre,
      cell,
      square(`owner likely ${share > 0 ? "black" : "white"}`, 0.46 * Math.abs(share)),
    );
  });
  const shown = advice.toReversed().flatMap(({ move: { from, to }, label, tone, weight }) => {
    if (to === null) return [];
    if (from !== null) return arrow(centre(from), centre(to), tone, weight);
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
  return [...owners, ...shown];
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
