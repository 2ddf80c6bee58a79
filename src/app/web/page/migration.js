// Puts on the shelf the games that the page kept in its first format: one for the browser, and two for a tab.

import { recalled, retain } from "./preferences.js";
import { aside } from "./referee.js";
import { newId, nextVersion, summaryOf } from "./shelf.js";
import { newState } from "./state.js";
import { ROOT, Study } from "./study.js";

/** @import { Ending, Side } from "./messages.js" */
/** @import { Referee } from "./referee.js" */
/** @import { Kept, Shelf } from "./shelf.js" */
/** @import { State } from "./state.js" */

/** @typedef {{ move: string } | { fen: string }} Step */
/** @typedef {{ at: number, steps: Step[] } | null} Variation */
/**
 * @typedef {object} FirstFormat It has the seats, the clock and the settings of a `State` too.
 * @property {{ name: string, options: Record<string, string>, fen: string | null, steps: Step[],
 *   players: (string | null)[], ending: Ending | null }} game
 * @property {Variation} variation
 * @property {{ variation: Variation } | null} aside
 * @property {number} cursor
 * @property {{ expected: number, turn: Side, best: { move: string } | null }[]} review
 */

/** @type {["localStorage" | "sessionStorage", string][]} */
const PLACES = [
  ["localStorage", "plyad-state-1"],
  ["sessionStorage", "plyad-state-1"],
  ["sessionStorage", "plyad-state-1-last"],
];

/**
 * @param {Shelf} shelf
 * @returns {Promise<void>}
 */
export async function migrate(shelf) {
  const texts = PLACES.map((place) => recalled(...place));
  for (const text of new Set(texts.filter((it) => it !== null))) {
    if (!(await shelf.put(await aside((referee) => convert(JSON.parse(text), referee))))) return;
    PLACES.forEach((place, index) => texts[index] === text && retain(...place, null));
  }
}

/**
 * @param {FirstFormat & Omit<State, "game" | "aside">} old
 * @param {Referee} referee
 * @returns {Promise<Kept>}
 */
async function convert(old, referee) {
  const { name, fen, steps, players, ending } = old.game;
  const options = { Game: name, ...old.game.options };
  let reply = await referee.change({ do: "new", options, fen, players });
  /** @type {(line: number[], steps: Step[], isGame: boolean) => Promise<number[]>} */
  const extend = async (line, steps, isGame) => {
    for (const step of steps) {
      const node = line[line.length - 1];
      const request =
        "fen" in step
          ? { do: "rearrange", node, ...step }
          : { do: "play", node, moves: [step.move], in_game: isGame };
      line.push((reply = await referee.change(request)).node);
    }
    return line;
  };
  const game = await extend([ROOT], steps, true);
  if (ending) reply = await referee.change({ do: "result", ending });
  for (const [ply, after] of old.review.slice(1).entries()) {
    const { expected, turn, best } = old.review[ply];
    if (!best || "fen" in steps[ply]) continue;
    const own = [expected, after.expected].map((it) => (turn === 1 ? it : 1 - it));
    const appraisal = `${Math.max(...own)} 0 - ${own[1]} 0 - ${best.move}`;
    reply = await referee.change({ do: "appraise", node: game[ply + 1], appraisal });
  }
  const tried = old.variation ?? old.aside?.variation;
  const line = tried && (await extend(game.slice(0, tried.at + 1), tried.steps, false));

  const study = new Study(reply.outline);
  const { seats, clock, seed, isAnalysing, isPaused, isFlipped, mode } = old;
  const state = {
    ...newState(seats, old.learn),
    ...{ clock, seed, isAnalysing, isPaused, isFlipped, mode, game: name },
    record: await referee.save(),
    way: study.wayTo(((old.variation && line) || game)[old.cursor]),
  };
  return { id: newId(), version: nextVersion(), summary: summaryOf(study), state };
}
