// The value of a line, as people read it.

import { say, signed } from "../language.js";

/** @import { Advice } from "../board/marks.js" */
/** @import { Position } from "../referee.js" */
/** @import { Line } from "../search.js" */

/** The `cp` of a result that is only presumed. */
const PRESUMED = 29999;

/**
 * In a few letters. Chess players read values from White's side, and all others from the mover's.
 * @param {Line} line
 * @param {Position} position
 * @returns {string}
 */
export function brief({ kind, amount, expected, visits }, { description, view }) {
  const moves = amount > 0 ? Math.ceil(amount / 2) : "";
  const isChess = description.variant === "chess";
  const sign = isChess && view.turn === 2 ? -1 : 1;
  if (kind === "draw" || (kind === "margin" && amount === 0)) return "=";
  if (kind === "margin") return say(amount > 0 ? "W" : "L", signed(amount));
  if (kind !== "estimate" && isChess)
    return `${(kind === "win") === sign > 0 ? "+" : "−"}#${moves}`;
  if (kind !== "estimate") return say(kind === "win" ? "W" : "L", moves);
  if (Math.abs(amount) === PRESUMED) return say(amount > 0 ? "W" : "L", "?");
  if (isChess) return signed((sign * amount) / 100, 2);
  if (description.has_margin && visits === null) return signed(amount / 100, 1);
  return `${Math.min(99, Math.max(1, Math.round(100 * expected)))}%`;
}

/**
 * What the letters of `brief` mean, as far as `lines` need it.
 * @param {Line[]} lines
 * @param {Position} position
 * @returns {string}
 */
export function key(lines, { description }) {
  if (description.variant === "chess") return say("pawnsKey");
  if (description.has_margin) return say("marginKey");
  return say(lines.some((line) => line.kind !== "estimate") ? "provenKey" : "rateKey");
}

/**
 * @param {Line} line
 * @returns {Advice["tone"]}
 */
export function tone({ kind, amount }) {
  if (kind === "margin") return amount > 0 ? "win" : amount < 0 ? "loss" : "draw";
  return kind === "estimate" ? "open" : kind;
}

/**
 * Higher for the better of two lines that are not from simulations.
 * @param {Line} line
 * @returns {number}
 */
export function merit({ kind, amount }) {
  const [sure, longest] = [100_000, 1000];
  if (kind === "win") return sure - (amount || longest);
  if (kind === "loss") return amount - sure;
  return kind === "margin" ? 100 * amount : amount;
}
