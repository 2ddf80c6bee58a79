// The engine's card: its best lines, and the bar beside the board.

import { button, fill, html, refill, set } from "../dom.js";
import { say, signed } from "../language.js";
import { moveName } from "../widgets/moves.js";
import { sideName } from "../widgets/status.js";
import { analyse } from "./live.js";
import { brief, key, tone } from "./values.js";

/** @import { App } from "../app.js" */
/** @import { Ending } from "../messages.js" */
/** @import { Position } from "../referee.js" */
/** @import { Line, Report } from "../search.js" */
/** @import { BoardPane } from "../widgets/board-pane.js" */

const LISTED_LINES = 3;
const LISTED_PLIES = 12;
/** The milliseconds between two drawings of the analysis. */
const REDRAW = 120;

export class EngineCard {
  #app;
  #pane;
  #bar;
  #switch = html("input", { type: "checkbox", role: "switch" });
  #effort = html("span", { class: "note" });
  #lines = html("div", { class: "best-lines", role: "group", "aria-label": say("bestLines") });
  #key = html("p", { class: "note key" });

  /**
   * @param {App} app
   * @param {BoardPane} pane
   * @param {HTMLElement} bar
   */
  constructor(app, pane, bar) {
    this.#app = app;
    this.#pane = pane;
    this.#bar = bar;
    this.#switch.addEventListener("change", () =>
      app.update((state) => (state.isAnalysing = this.#switch.checked)),
    );
    const power = html("label", { class: "check" }, this.#switch, say("engine"));
    const top = html("div", { class: "row spread" }, power, this.#effort);
    this.element = html("div", { class: "engine" }, top, this.#lines, this.#key);
  }

  /**
   * @param {Position} position
   * @param {Ending | null} ending
   * @param {boolean} isIdle whether there is to be no search
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async show(position, ending, isIdle, signal) {
    const { state, study, node, searcher } = this.#app;
    this.#switch.checked = state.isAnalysing;
    this.#lines.hidden = this.#key.hidden = isIdle || !state.isAnalysing;
    // The last lines stay until the next come, which keeps the panel and the focus still.
    this.#lines.classList.add("stale");
    fill(this.#effort);
    const known = ending ? [0.5, 1, 0][ending.winner] : study.verdicts.get(node)?.expected[1];
    if (this.#lines.hidden || known !== undefined || !this.#bar.ariaValueNow) {
      this.#showBar(position, known ?? 0.5);
    }
    if (this.#lines.hidden) return;
    const draw = throttled((report) =>
      this.#app.attempt(this.#showReport(position, report, signal)),
    );
    await analyse(searcher, position, signal, draw);
  }

  /**
   * @param {Position} position
   * @param {number} expected the first player's result
   */
  #showBar({ description }, expected) {
    const percent = Math.round(100 * expected);
    const label = say("graph", sideName(description, 1));
    set(this.#bar, {
      "aria-label": label,
      title: `${label}: ${percent}%`,
      "aria-valuenow": percent,
      "data-first": description.sides[0],
    });
    this.#bar.style.setProperty("--share", `${100 * expected}%`);
  }

  /**
   * @param {Position} position
   * @param {Report} report
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #showReport(position, { lines, depth, nodes, forecast }, signal) {
    const { description, view } = position;
    if (signal.aborted || lines.length === 0) return;
    const listed = lines.slice(0, LISTED_LINES);
    const { node, referee } = this.#app;
    const name = (/** @type {Line} */ { moves }) =>
      this.#app.inTurn(() => {
        signal.throwIfAborted();
        return referee.study({ do: "name", node, moves: moves.slice(0, LISTED_PLIES) });
      });
    const names = await Promise.all(listed.map(name));
    signal.throwIfAborted();

    const sign = view.turn === 1 ? 1 : -1;
    const advice = lines.flatMap((line, rank) => {
      const move = view.moves.find((it) => it.move === line.moves[0]);
      const behind = Math.max(0, lines[0].expected - line.expected);
      const weight = rank === 0 ? 1 : Math.max(0.1, 0.6 - 4 * behind);
      return move ? { move, label: brief(line, position), tone: tone(line), weight } : [];
    });
    this.#pane.mark({ advice, ownership: forecast?.ownership.map((share) => sign * share) });
    this.#showBar(position, 0.5 + sign * (lines[0].expected - 0.5));
    refill(
      this.#lines,
      ...listed.map((line, rank) => this.#lineButton(position, line, names[rank], rank)),
    );
    this.#lines.classList.remove("stale");
    const count = nodes.toLocaleString("en");
    const isSolved = lines.every(({ kind }) => kind !== "estimate");
    const effort = isSolved
      ? say("solved")
      : lines[0].visits === null
        ? say("depthAndNodes", depth, count)
        : say("visits", count);
    const leader = forecast && sideName(description, sign * forecast.lead >= 0 ? 1 : 2);
    fill(this.#effort, forecast && `${leader} ${signed(Math.abs(forecast.lead), 1)} · `, effort);
    fill(this.#key, key(lines, position));
  }

  /**
   * @param {Position} position
   * @param {Line} line
   * @param {[string, string][]} names each move's number and name
   * @param {number} rank
   * @returns {HTMLElement}
   */
  #lineButton(position, line, names, rank) {
    const { description } = position;
    const play = () =>
      this.#app.position === position &&
      this.#app.edit({ do: "play", node: this.#app.node, moves: line.moves.slice(0, 1) });
    const value = html("b", { class: `value ${tone(line)}` }, brief(line, position));
    // Only PGN's numbers, which count pairs, help in a line.
    const [first, ...others] = names.map(([number, name], ply) => {
      const isNumbered = description.record === "pgn" && (ply === 0 || number.endsWith("."));
      return (isNumbered ? number : "") + moveName(name, description);
    });
    const moves = html("span", {}, html("strong", {}, first), ` ${others.join(" ")}`);
    return button(play, { class: "quiet", "data-key": `line${rank}` }, value, " ", moves);
  }
}

/**
 * @param {(report: Report) => void} draw
 * @returns {(report: Report) => void} one that draws only the latest, a little later
 */
function throttled(draw) {
  /** @type {Report | null} */
  let waiting = null;
  const flush = () => {
    if (waiting) draw(waiting);
    waiting = null;
  };
  return (report) => {
    if (!waiting) setTimeout(flush, REDRAW);
    waiting = report;
  };
}
