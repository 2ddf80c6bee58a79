// A game as the page keeps it: its terms and its moves, and none of its rules.

/** @import { Setup } from "./engine.js" */
/** @import { Side } from "./messages.js" */
/** @import { Position } from "./referee.js" */

/** @typedef {{ move: string, name: string }} Played */
/** @typedef {Played | { fen: string }} Step a move, or a record's edit of the board */

/**
 * @typedef {object} Ending
 * @property {Side | 0} winner 0 for a draw
 * @property {"unstated" | "resignation" | "time" | "forfeit" | { count: number }} manner
 *   A count is in half points.
 */

/**
 * @typedef {object} Game
 * @property {string} name such as `go:9`
 * @property {Record<string, string>} options the engine's that can be part of the rules, and the game's own
 * @property {string | null} fen where it starts, unless that is the usual place
 * @property {Step[]} steps
 * @property {[string | null, string | null]} players
 * @property {Ending | null} ending if that did not come about on the board, or a record gave it
 * @property {unknown} [terms] what a record says of the terms beyond the options, for saving it again
 */

/**
 * @param {string} name
 * @param {Record<string, string>} options
 * @returns {Game}
 */
export function newGame(name, options) {
  return { name, options, fen: null, steps: [], players: [null, null], ending: null };
}

/**
 * The start and the moves that lead to the end of `steps`, from the last edit on.
 * @param {Game} game
 * @param {Step[]} steps
 * @returns {{ fen: string | null, steps: Played[] }}
 */
export function lastStretch(game, steps = game.steps) {
  /** @type {{ fen: string | null, steps: Played[] }} */
  let stretch = { fen: game.fen, steps: [] };
  for (const step of steps) {
    if ("fen" in step) stretch = { fen: step.fen, steps: [] };
    else stretch.steps.push(step);
  }
  return stretch;
}

/**
 * What takes an engine to the end of `steps`.
 * @param {Game} game
 * @param {Step[]} steps
 * @returns {Setup}
 */
export function setupOf(game, steps = game.steps) {
  const stretch = lastStretch(game, steps);
  const start = stretch.fen === null ? "startpos" : `fen ${stretch.fen}`;
  return {
    options: { Game: game.name, ...game.options },
    position: ["position", start, "moves", ...stretch.steps.map((step) => step.move)].join(" "),
  };
}

/**
 * How the game has ended on the board, if it has.
 * @param {Position} position
 * @returns {Ending | null}
 */
export function endingOf({ verdict, count }) {
  if (verdict === "none") return null;
  const winner = verdict === "draw" ? 0 : verdict === "p1win" ? 1 : 2;
  return { winner, manner: count ? { count: Math.abs(2 * count.lead) } : "unstated" };
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === 1 ? 2 : 1;
}

/**
 * Plyad's saved game. The page writes it itself, so that it can be had when the server is gone.
 * @param {Game} game
 * @param {Side | null} human
 * @returns {string}
 */
export function savedGame(game, human) {
  const { fen, steps } = lastStretch(game);
  const { Komi: komi, Rules: rules, UCI_Chess960: chess960, ...own } = game.options;
  const entries = {
    "plyad-game": "1",
    game: game.name,
    options: Object.entries(own)
      .map((pair) => pair.join("="))
      .join("; "),
    komi,
    rules,
    chess960,
    human: human && ["first", "second"][human - 1],
    fen,
    moves: steps.map((step) => step.move).join(" "),
  };
  const given = Object.entries(entries).filter(([, value]) => value);
  return given.map(([key, value]) => `${key} ${value}\n`).join("");
}

/**
 * @param {Ending} ending
 * @returns {number} the first player's result, from 0 to 1
 */
export function scoreOf({ winner }) {
  return [0.5, 1, 0][winner];
}
