// What is said of a position: who moves, or the result and its cause.

import { lookOf } from "../board/looks.js";
import { called, say } from "../language.js";
import { humanOf, other } from "../state.js";
import { moveName } from "./moves.js";

/** @import { App } from "../app.js" */
/** @import { Description, Ending, Side } from "../messages.js" */
/** @import { Position } from "../referee.js" */

/**
 * @param {Description} description
 * @param {Side} side
 * @returns {string}
 */
export function sideName({ sides }, side) {
  return called(sides[side - 1]);
}

/**
 * How the game has ended at the position on the board, if it has.
 * @param {App} app
 * @param {Position} position
 * @returns {Ending | null}
 */
export function endingAt({ study, node }, { view: { result }, count }) {
  if (node === study.end && study.outline.ending) return study.outline.ending;
  if (count) {
    const winner = count.lead === 0 ? 0 : count.lead > 0 ? 1 : 2;
    return { winner, manner: { count: Math.abs(2 * count.lead) } };
  }
  if (result === "none") return null;
  return { winner: result === "draw" ? 0 : result === "p1win" ? 1 : 2, manner: "unstated" };
}

/**
 * @param {Description} description
 * @param {string} cause
 * @returns {string} the game's own word for it, or else the usual one. A library user's stays as it is.
 */
function nameOfCause({ family }, cause) {
  const key = [`${family}-${cause}`, `cause-${cause}`].find((it) => called(it) !== it);
  return key ? called(key) : cause;
}

/**
 * @param {Ending} ending
 * @param {Position} position
 * @returns {string}
 */
function causeText({ winner, manner }, { description, view, cause }) {
  if (typeof manner === "object") return "";
  if (manner === "time" && winner === 0) return say("timeAndNoMaterial");
  if (manner !== "unstated")
    return winner === 0 ? "" : say(manner, sideName(description, other(winner)));
  const [look, { cells = [], winning = [] }] = [lookOf(description), view.board ?? {}];
  if (cause) return nameOfCause(description, cause);
  if (winning.length > 0) return look.geometry ? say("joined") : say("inARow", winning.length);
  if (view.result === "none") return "";
  const [first, second] = look.letters.map((letter) => cells.filter((it) => it === letter).length);
  if (look.isCounted) return say("discsAtEnd", first, second);
  return view.board && !cells.includes(".") ? say("boardFull") : "";
}

/**
 * @param {Ending} ending
 * @param {Description} description
 * @param {Side | null} human whom it is said to
 * @returns {string}
 */
function resultText({ winner, manner }, description, human) {
  if (winner === 0) return say("draw");
  const [name, points] = [
    sideName(description, winner),
    typeof manner === "object" && manner.count / 2,
  ];
  if (points)
    return say(!human ? "winsBy" : winner === human ? "youWonBy" : "youLostBy", name, points);
  return say(!human ? "wins" : winner === human ? "youWon" : "youLost", name);
}

/**
 * The last move, and then who moves or how it has ended. A screen reader reads it out at each change.
 * @param {App} app
 * @param {Position} position
 * @returns {string}
 */
export function statusText(app, position) {
  const [{ description, view, check }, ending] = [position, endingAt(app, position)];
  const { name } = app.study.nodes[app.node];
  const human = app.node === app.study.end ? humanOf(app.state) : null;
  const last = name && say("lastMove", moveName(name, description));
  const rest = ending
    ? [causeText(ending, position), resultText(ending, description, human)]
    : [
        typeof check === "number" && nameOfCause(description, "check"),
        say("sideToMove", sideName(description, view.turn)),
      ];
  return [last, ...rest].filter(Boolean).join(" ");
}

/**
 * The komi, with a handicap's points apart.
 * @param {App} app
 * @returns {string}
 */
export function komiText({ study }) {
  const { options, handicap_points: points } = study.outline;
  const komi = Number(options.Komi) - points;
  return points > 0 ? say("komiAndHandicap", komi, points) : say("komiOf", komi);
}

/**
 * The empty cells that a count gives to nobody.
 * @param {Position} position
 * @returns {number[]}
 */
export function openCells({ view, count }) {
  const [cells, owned] = [view.board?.cells ?? [], new Set(count?.territory.flat())];
  return count ? [...cells.keys()].filter((cell) => cells[cell] === "." && !owned.has(cell)) : [];
}

/**
 * @param {App} app
 * @param {Position} position
 * @returns {string} each side's points, if the position is counted
 */
export function countText(app, position) {
  const { description, count } = position;
  if (!count) return "";
  const [first, second, open] = [
    sideName(description, 1),
    sideName(description, 2),
    openCells(position).length,
  ];
  const points = say("count", first, count.points[0], second, count.points[1], komiText(app));
  return open > 0 ? `${points} ${say("openPoints", open)}` : points;
}
