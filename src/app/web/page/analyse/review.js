// Judging each move of the game, by the rule of `plyad review`.

import { endingOf, scoreOf, setupOf } from "../game.js";
import { search } from "../search.js";

/** @import { App } from "../app.js" */
/** @import { Played } from "../game.js" */
/** @import { Side } from "../messages.js" */
/** @import { State } from "../state.js" */

/**
 * What a search makes of a position.
 * @typedef {object} Outlook
 * @property {number} expected the first player's result, from 0 to 1
 * @property {Side} turn
 * @property {Played | null} best
 */

/**
 * A move that lost something.
 * @typedef {object} Fault
 * @property {number} index that of its step
 * @property {string} name
 * @property {Side} side
 * @property {number} loss
 * @property {Played} best
 * @property {(typeof BLAMES)[number]} blame
 */

const MOVETIME = 300;
export const BLAMES = /** @type {const} */ ([
  { name: "blunder", glyph: "??", least: 0.2 },
  { name: "mistake", glyph: "?", least: 0.1 },
  { name: "inaccuracy", glyph: "?!", least: 0.05 },
]);

/**
 * Searches the first position of the game that has no outlook yet.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function reviewNext({ state: { game, review }, referee, searcher }, signal) {
  const position = await referee.look(setupOf(game, game.steps.slice(0, review.length)));
  const { turn, moves } = position.view;
  // A record may play on past a draw that nobody claimed.
  const isLast = review.length === game.steps.length || moves.length === 0;
  const ending = isLast && endingOf(position);
  signal.throwIfAborted();
  if (ending) {
    review.push({ expected: scoreOf(ending), turn, best: null });
    return;
  }
  const { best, report } = await search(searcher, position.setup, {
    limits: `movetime ${MOVETIME}`,
    signal,
  });
  const { expected } = report.lines[0];
  const name = moves.find(({ move }) => move === best)?.name ?? best;
  review.push({ expected: turn === 1 ? expected : 1 - expected, turn, best: { move: best, name } });
}

/**
 * @param {State} state
 * @returns {Fault[]}
 */
export function faults({ game, review }) {
  return review.slice(1).flatMap((after, index) => {
    const [step, { expected, turn: side, best }] = [game.steps[index], review[index]];
    // If the best move looks worse a ply later, that is the search's doing.
    if (!("move" in step) || !best || best.move === step.move) return [];
    const loss = (side === 1 ? 1 : -1) * (expected - after.expected);
    const blame = BLAMES.find(({ least }) => loss >= least);
    return blame ? { index, name: step.name, side, loss, best, blame } : [];
  });
}
