// Analyse: the engine's view of any position of the game, or of moves tried beside it.

import { button, fill, hide, html, refill, set } from "../dom.js";
import { say, signed } from "../language.js";
import { explore, goToStep, remember, retire, rewrite, stepsShown } from "../state.js";
import { endingOf, scoreOf } from "../game.js";
import { MoveList, moveName, numbers } from "../widgets/moves.js";
import { BoardPane, sideName, statusText } from "../widgets/board-pane.js";
import { ReviewCard } from "./graph.js";
import { analyse } from "./live.js";
import { faults, reviewNext } from "./review.js";
import { brief, key, tone } from "./values.js";

/** @import { App } from "../app.js" */
/** @import { Position } from "../referee.js" */
/** @import { Line, Report } from "../search.js" */

const LISTED_LINES = 3;
const LISTED_PLIES = 12;
/** The milliseconds between two drawings of the analysis. */
const REDRAW = 120;

export class AnalyseScreen {
  #app;
  #pane;
  #moves;
  #review;
  #bar = html("div", { class: "bar", role: "meter", "aria-valuemin": 0, "aria-valuemax": 100 });
  #status = html("p", { class: "status", role: "status", tabindex: -1 });
  #switch = html("input", { type: "checkbox", role: "switch" });
  #effort = html("span", { class: "note" });
  #lines = html("div", { class: "best-lines", role: "group", "aria-label": say("bestLines") });
  #key = html("p", { class: "note key" });
  #variation;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const pane = (this.#pane = new BoardPane(
      app,
      (step) => app.update((state) => explore(state, step)),
      this.#bar,
    ));
    this.#moves = new MoveList(app, pane.flip);
    this.#review = new ReviewCard(app);
    this.#switch.addEventListener("change", () =>
      app.update((state) => (state.isAnalysing = this.#switch.checked)),
    );
    const keep = () =>
      app.update((state) => {
        retire(state);
        if (state.variation) rewrite(state, state.variation.at, ...state.variation.steps);
      });
    this.#variation = html(
      "div",
      { class: "row" },
      button(() => app.update(goToStep), {}, say("backToGame")),
      button(keep, {}, say("keepLine")),
    );
    const power = html(
      "div",
      { class: "row spread" },
      html("label", { class: "check" }, this.#switch, say("engine")),
      this.#effort,
    );
    const top = html("section", { class: "card" }, this.#status, power, this.#lines, this.#key);
    const entry = html("div", { class: "row" }, pane.otherMoves, pane.entry);
    const panel = html(
      "div",
      { class: "panel" },
      top,
      this.#moves.element,
      this.#variation,
      this.#review.element,
      entry,
    );
    this.element = html("div", { class: "screen analyse" }, pane.element, panel);
  }

  /** @param {number} steps */
  step(steps) {
    this.#app.step(steps);
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async show(position, signal) {
    const { state, searcher } = this.#app;
    const ending = endingOf(position);
    this.#pane.show(position, true);
    this.#showRecord(position);
    this.#switch.checked = state.isAnalysing;
    hide(this.#variation, !state.variation, this.#status);
    this.#lines.hidden = this.#key.hidden =
      !state.isAnalysing || state.isReviewing || ending !== null;
    // The last lines stay until the next come, which keeps the panel and the focus still.
    this.#lines.classList.add("stale");
    fill(this.#status, statusText(state, position));
    fill(this.#effort);
    const reviewed = state.variation ? undefined : state.review[state.cursor]?.expected;
    if (ending || this.#lines.hidden || reviewed !== undefined || !this.#bar.ariaValueNow) {
      this.#showBar(position, ending ? scoreOf(ending) : (reviewed ?? 0.5));
    }

    if (state.isReviewing) return this.#goOnReviewing(position, signal);
    if (this.#lines.hidden) return;
    const draw = throttled((report) =>
      this.#app.attempt(this.#showReport(position, report, signal)),
    );
    await analyse(searcher, position, signal, draw);
  }

  /** @param {Position} position */
  #showRecord({ description }) {
    const glyphs = new Map(faults(this.#app.state).map(({ index, blame }) => [index, blame.glyph]));
    this.#moves.show(description, (index) => glyphs.get(index));
    this.#review.show(description);
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #goOnReviewing(position, signal) {
    const { state } = this.#app;
    while (state.review.length <= state.game.steps.length) {
      await reviewNext(this.#app, signal);
      remember(state);
      this.#review.show(position.description);
    }
    this.#app.update(() => (state.isReviewing = false));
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
    const names = await Promise.all(
      listed.map(({ moves }) => this.#app.referee.name(position, moves.slice(0, LISTED_PLIES))),
    );
    signal.throwIfAborted();

    const sign = view.turn === 1 ? 1 : -1;
    const advice = lines.flatMap((line, rank) => {
      const move = view.moves.find((it) => it.move === line.moves[0]);
      const behind = Math.max(0, lines[0].expected - line.expected);
      const weight = rank === 0 ? 1 : Math.max(0.1, 0.6 - 4 * behind);
      return move ? { move, label: brief(line, position), tone: tone(line), weight } : [];
    });
    this.#pane.board.mark({ advice, ownership: forecast?.ownership.map((share) => sign * share) });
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
   * @param {string[]} names
   * @param {number} rank
   * @returns {HTMLElement}
   */
  #lineButton(position, line, [name, ...rest], rank) {
    const step = { move: line.moves[0], name };
    const play = () =>
      this.#app.position === position && this.#app.update((state) => explore(state, step));
    const value = html("b", { class: `value ${tone(line)}` }, brief(line, position));
    const { state } = this.#app;
    const steps = [...stepsShown(state), step, ...rest.map(() => step)];
    const labels = numbers(state.game, position.description, steps).slice(state.cursor);
    // Only PGN's numbers, which count pairs, help in a line.
    const isNumbered = (/** @type {number} */ ply) =>
      position.description.record === "pgn" && (ply === 0 || labels[ply].endsWith("."));
    const [first, ...others] = [name, ...rest].map(
      (it, ply) => (isNumbered(ply) ? labels[ply] : "") + moveName(it),
    );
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
