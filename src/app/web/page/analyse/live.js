// Analysing a position for as long as it is on the board.

import { search, solve } from "../search.js";
import { merit } from "./values.js";

/** @import { Engine } from "../engine.js" */
/** @import { Position } from "../referee.js" */
/** @import { Line, Report } from "../search.js" */

/** The milliseconds of each round: to estimate, and then to try the solver. */
const ROUNDS = [
  [250, 600],
  [1500, 3000],
  [6000, 10_000],
  [40_000, 0],
];
/** Those for each move of a solved position, in a first pass and a second. */
const MOVE_PASSES = [1000, 10_000];
/** Up to this many moves that place a man, each gets a value. */
const FEW_MOVES = 25;
/** A win rate means little if another move has this many times the visits. */
const BARELY = 50;

/**
 * Takes ever longer turns at estimating and at solving. Once the position is solved, so is each move.
 * @param {Engine} engine
 * @param {Position} position
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} onReport
 * @returns {Promise<void>}
 */
export async function analyse(engine, { setup, view, description }, signal, onReport) {
  const hasArrows = view.moves.some((move) => move.from !== null);
  const count = hasArrows ? 3 : view.moves.length <= FEW_MOVES ? view.moves.length : 10;
  /** @type {Map<string, Line>} */
  const proven = new Map();
  /** @type {Report} */
  let latest = { lines: [], depth: 0, nodes: 0, forecast: null };
  const tell = () => onReport({ ...latest, lines: merged(latest.lines, proven).slice(0, count) });
  const think = (/** @type {number} */ time) => {
    const { nodes } = latest;
    const listen = (/** @type {Report} */ report) => {
      // A second search starts from the bottom, and is shown once it has caught up.
      if (report.nodes < nodes) return;
      latest = report;
      tell();
    };
    const options = { MultiPV: String(count) };
    return search(engine, setup, { limits: `movetime ${time}`, options, signal, onReport: listen });
  };
  /** @type {(time: number, only?: string) => Promise<boolean>} */
  const prove = async (time, only) => {
    const line = await solve(engine, setup, {
      byMargin: description.has_margin,
      time,
      only,
      signal,
    });
    if (!line) return false;
    proven.set(line.moves[0], line);
    tell();
    return true;
  };

  const unproven = () =>
    latest.lines.map((line) => line.moves[0]).filter((move) => !proven.has(move));
  for (const [round, [thinking, solving]] of ROUNDS.entries()) {
    await think(thinking);
    // Where men move, a game has no end in sight unless it is very near.
    const isWorthSolving = latest.lines[0]?.visits === null && (round === 0 || !hasArrows);
    if (solving > 0 && isWorthSolving && (await prove(solving))) break;
  }
  for (const time of proven.size > 0 && !hasArrows ? MOVE_PASSES : []) {
    // The worst moves end soonest.
    for (const move of unproven().reverse()) await prove(time, move);
  }
}

/**
 * @param {Line[]} lines
 * @param {Map<string, Line>} proven by their first moves, the best first
 * @returns {Line[]}
 */
function merged(lines, proven) {
  const enough = Math.max(...lines.map((line) => line.visits ?? 0)) / BARELY;
  const open = lines.filter(
    (line, rank) =>
      !proven.has(line.moves[0]) &&
      (rank === 0 || line.kind !== "estimate" || (line.visits ?? Infinity) > enough),
  );
  const [best, ...others] = proven.values();
  if (!best) return open;
  // If the best move loses, all do.
  const lost = (/** @type {Line} */ line) =>
    best.kind === "loss" && line.kind === "estimate"
      ? { ...line, kind: best.kind, amount: 0, expected: 0 }
      : line;
  return [best, ...[...others, ...open.map(lost)].sort((a, b) => merit(b) - merit(a))];
}
