// The cells that a player touches to make each move.

import { lookOf, owner } from "./looks.js";

/** @import { LegalMove } from "../messages.js" */
/** @import { Position } from "../referee.js" */
/** @import { Look } from "./looks.js" */

/**
 * One way to make a move. A single cell places a man, and with more it is picked up from the first.
 * @typedef {{ move: LegalMove, cells: number[] }} Route
 */

/**
 * The cells on which a move's man stands, in order. Those between its ends are known if its name
 * lists them by the names that the game gives its cells, as `9x18x27` does.
 * @param {Look} look
 * @param {Pick<LegalMove, "from" | "to" | "name">} move
 * @returns {number[]}
 */
export function stopsOf({ geometry }, { from, to, name }) {
  const names = geometry?.names ?? [];
  const stops = name.split(/[-x:,]/).map((part) => (part ? names.indexOf(part) : -1));
  const isListed = stops[0] === from && stops.at(-1) === to && !stops.includes(-1);
  return isListed && stops.length > 2 ? stops : [from, to].flatMap((cell) => cell ?? []);
}

/**
 * @param {Position} position
 * @returns {Route[]}
 */
export function routesOf({
  description,
  view: { moves, turn, board },
  other_targets: others = {},
}) {
  const [look, cells, width] = [
    lookOf(description),
    board?.cells ?? [],
    board?.columns.length ?? 1,
  ];
  const own = look.letters[turn - 1];
  const parents = look.isCloned(own) ? [...cells.keys()].filter((cell) => cells[cell] === own) : [];
  /** @type {(a: number, b: number) => boolean} */
  const touch = (a, b) => {
    const [across, down] = [
      (a % width) - (b % width),
      Math.floor(a / width) - Math.floor(b / width),
    ];
    // Of a square's eight neighbours, a hexagon lacks two.
    const isSkew = look.geometry?.tiling === "hexagons" && across === down;
    return Math.max(Math.abs(across), Math.abs(down)) === 1 && !isSkew;
  };
  return moves.flatMap((move) => {
    const { from, to } = move;
    if (to === null) return [];
    const clones = from === null ? parents.filter((cell) => touch(cell, to)) : [];
    const ways = [stopsOf(look, move), ...clones.map((cell) => [cell, to])];
    if (from !== null && Object.hasOwn(others, move.move)) ways.push([from, others[move.move]]);
    return ways.map((way) => ({ move, cells: way }));
  });
}

/**
 * What the side that is waiting may plan: any of its men to any cell, or else a man on any empty cell.
 * Whether that is a move is known only once its turn has come.
 * @param {Position} position
 * @returns {Route[]}
 */
export function earlyRoutes({ description, view: { moves, turn, board } }) {
  const [look, cells] = [lookOf(description), board?.cells ?? []];
  const places = [...cells.keys()].filter((cell) => !look.isHole(cells[cell]));
  const empty = places.filter((cell) => cells[cell] === ".");
  /** @type {(from: number | null, to: number) => Route} */
  const route = (from, to) => ({
    move: { move: "", name: "", from, to },
    cells: from === null ? [to] : [from, to],
  });
  if (moves.every(({ from }) => from === null)) {
    return empty
      .filter((cell) => !look.falls || cell < (board?.columns.length ?? 0))
      .map((to) => route(null, to));
  }
  const own = places.filter((cell) => cells[cell] !== "." && owner(cells[cell]) !== turn - 1);
  return own.flatMap((from) => places.flatMap((to) => (to === from ? [] : route(from, to))));
}

/**
 * The legal move that goes by the cells of a `plan`. A pawn becomes a queen.
 * @param {Position} position
 * @param {number[]} plan
 * @returns {LegalMove | undefined}
 */
export function plannedMove(position, plan) {
  if (plan.length === 0) return undefined;
  const width = lookOf(position.description).falls
    ? (position.view.board?.columns.length ?? 1)
    : Infinity;
  const ends = (/** @type {number[]} */ cells) =>
    `${cells[0] % width} ${cells[cells.length - 1] % width}`;
  const moves = routesOf(position)
    .filter(({ cells }) => ends(cells) === ends(plan))
    .map(({ move }) => move);
  return moves.length === 1 ? moves[0] : moves.find(({ name }) => name.includes("=Q"));
}
