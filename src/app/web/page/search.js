// Searching, and reading what a search reports.

/** @import { Engine, Setup } from "./engine.js" */

/**
 * A move and the play that is expected to follow. All is for the side to move.
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {"estimate" | "win" | "draw" | "loss" | "margin"} kind all but the first are proven
 * @property {number} amount centipawns, plies to the end (0 if unknown), or the final margin
 * @property {number} expected the result, from 0 to 1
 * @property {number | null} visits
 */

/**
 * @typedef {object} Report
 * @property {Line[]} lines the best first
 * @property {number} depth
 * @property {number} nodes
 * @property {{ lead: number, ownership: number[] } | null} forecast
 */

/** Every option that some search changes, as an analysis has it. */
const USUAL = {
  Algorithm: "auto",
  Exploration: "100",
  "Move Order": "left-to-right",
  "Skill Level": "20",
  MultiPV: "1",
  Seed: "0",
  OwnBook: "false",
  UCI_ShowWDL: "true",
  ShowVisits: "true",
  ShowOwnership: "true",
};
/** The milliseconds for each search of a review. */
const REVIEW_TIME = 300;
/** The `cp` of a proven result of unknown length. */
const DECIDED = 30000;

/**
 * @typedef {object} Request
 * @property {string} limits what follows `go`
 * @property {AbortSignal} signal
 * @property {Partial<typeof USUAL>} [options]
 * @property {(report: Report) => void} [onReport]
 */

/**
 * @param {Engine} engine
 * @param {Setup} setup
 * @param {Request} request
 * @returns {Promise<{ best: string, report: Report, remarks: string[] }>}
 */
export async function search(engine, setup, { limits, signal, options, onReport }) {
  /** @type {Report} */
  const report = { lines: [], depth: 0, nodes: 0, forecast: null };
  /** @type {string[]} */
  const remarks = [];
  const onLine = (/** @type {string} */ line) => {
    const [, remark] = /^info string (.*)/.exec(line) ?? [];
    if (remark === undefined) takeInfo(report, line.split(" "));
    else if (remark.startsWith("lead ")) report.forecast = readForecast(remark);
    else remarks.push(remark);
    onReport?.(report);
  };
  const whole = { ...setup, options: { ...setup.options, ...USUAL, ...options } };
  const lines = await engine.ask(whole, [`go ${limits}`], "bestmove", { signal, onLine });
  return { best: lines[lines.length - 1].split(" ")[1], report, remarks };
}

/**
 * What a review makes of a move, as the words that the study takes.
 * @param {Engine} engine
 * @param {Setup} setup the position before it
 * @param {string} words the move, and any appraisal of the next one
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function appraise(engine, setup, words, signal) {
  const { remarks } = await search(engine, setup, {
    limits: `movetime ${REVIEW_TIME} review ${words}`,
    signal,
  });
  return remarks.find((it) => it.startsWith("appraisal "))?.slice("appraisal ".length) ?? "";
}

/**
 * The exact value of the position, or of the move `only`, if that is found in time.
 * @param {Engine} engine
 * @param {Setup} setup
 * @param {{ byMargin: boolean, time: number, only?: string, signal: AbortSignal }} request
 * @returns {Promise<Line | null>}
 */
export async function solve(engine, setup, { byMargin, time, only, signal }) {
  const goal = byMargin ? "solve margin" : "solve";
  const limits = `${goal} movetime ${time}${only ? ` searchmoves ${only}` : ""}`;
  const { best, report, remarks } = await search(engine, setup, { limits, signal });
  const verdict = remarks.find((remark) => remark.startsWith("solved "))?.split(" ");
  if (!verdict) return null;
  const [kind, amount] = [/** @type {Line["kind"]} */ (verdict[1]), Number(verdict[2] ?? 0)];
  const expected = (1 + Math.sign(kind === "loss" ? -1 : amount)) / 2;
  return { moves: report.lines[0]?.moves ?? [best], kind, amount, expected, visits: null };
}

/**
 * @param {Report} report
 * @param {string[]} words those of an `info` line
 */
function takeInfo(report, words) {
  const after = (/** @type {string} */ name) => words.slice(words.indexOf(name) + 1);
  if (!words.includes("pv")) return;
  const [unit, score] = [after("score")[0], Number(after("score")[1])];
  const [win, draw] = after("wdl").map(Number);
  const isProven = unit === "mate" || Math.abs(score) === DECIDED;
  if (after("multipv")[0] === "1") report.lines = [];
  report.lines.push({
    moves: after("pv"),
    kind: !isProven ? "estimate" : score > 0 ? "win" : "loss",
    amount: !isProven ? score : unit === "mate" ? Math.abs(score) : 0,
    expected: (win + draw / 2) / 1000,
    visits: words.includes("visits") ? Number(after("visits")[0]) : null,
  });
  [report.depth, report.nodes] = [Number(after("depth")[0]), Number(after("nodes")[0])];
}

/**
 * @param {string} remark `lead L ownership O…`
 * @returns {Report["forecast"]}
 */
function readForecast(remark) {
  const [, lead, , ...ownership] = remark.split(" ").map(Number);
  return { lead, ownership };
}
