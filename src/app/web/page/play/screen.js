// Play: a game between people and engines.

import { button, enable, fill, hide, html, sleep } from "../dom.js";
import { Refusal } from "../engine.js";
import { other, setupOf } from "../game.js";
import { say } from "../language.js";
import { search } from "../search.js";
import { humanOf, rewrite } from "../state.js";
import { MoveList, moveName } from "../widgets/moves.js";
import { LEVELS, newGameDialog } from "../widgets/new-game.js";
import { BoardPane, endingAt, sideName, statusText } from "../widgets/board-pane.js";
import { clockLimits, rewindClock, runClock, showClock } from "./clock.js";

/** @import { App } from "../app.js" */
/** @import { Played } from "../game.js" */
/** @import { Side } from "../messages.js" */
/** @import { Position } from "../referee.js" */
/** @import { Seat } from "../state.js" */

/** Milliseconds. The pace is the least time between two moves, so that each is seen. */
const MOVETIME = 1000;
const PACE = 350;

export class PlayScreen {
  #app;
  #pane;
  #moves;
  #status = html("p", { class: "status", role: "status", tabindex: -1 });
  #detail = html("p", { class: "note" });
  #undo = button(() => this.#app.attempt(this.#takeBack()), {}, say("undo"));
  #hint = button(() => this.#app.attempt(this.#advise()), {}, say("hint"));
  #resign = button(() => this.#giveUp(), {}, say("resign"));
  #pause = button(() => this.#app.update((state) => (state.isPaused = !state.isPaused)), {});
  #again = button(() => newGameDialog(this.#app), { class: "primary" }, say("newGame"));

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const pane = (this.#pane = new BoardPane(app, (step) => this.#play(step)));
    this.#moves = new MoveList(app, pane.flip);
    const buttons = [
      pane.otherMoves,
      this.#again,
      this.#undo,
      this.#hint,
      this.#resign,
      this.#pause,
    ];
    const actions = html("div", { class: "row actions" }, ...buttons);
    const top = html("section", { class: "card" }, this.#status, this.#detail, actions);
    const panel = html("div", { class: "panel" }, top, this.#moves.element, pane.entry);
    this.element = html("div", { class: "screen" }, pane.element, panel);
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
    const { state } = this.#app;
    const { turn } = position.view;
    const [seat, isOver] = [state.seats[turn - 1], endingAt(state, position) !== null];
    const isAtEnd = state.cursor === state.game.steps.length;
    const isRunning = isAtEnd && !isOver && !state.isPaused;
    this.#pane.show(position, isRunning && !seat);
    this.#moves.show(position.description);
    this.#showButtons(isRunning && !seat, isAtEnd && isOver);
    fill(this.#status, statusText(state, position));
    fill(this.#detail, !isAtEnd ? say("lookingBack") : this.#detailText(position, isOver));

    const faces = this.#pane.clocks;
    if (state.clock) showClock(state.clock, faces);
    if (state.clock && isRunning && state.game.steps.length > 0) {
      runClock(state.clock, turn, { faces, signal, onFlag: () => this.#lose(turn, "time") });
    }
    if (seat && isRunning) await this.#think(position, seat, signal);
  }

  /**
   * @param {Position} position
   * @param {boolean} isOver
   * @returns {string}
   */
  #detailText({ description, view, count }, isOver) {
    const { state } = this.#app;
    if (count) {
      const [first, second] = [sideName(description, 1), sideName(description, 2)];
      return say("count", first, count.points[0], second, count.points[1], state.game.options.Komi);
    }
    if (isOver) return "";
    if (state.isPaused) return say("paused");
    if (state.seats[view.turn - 1]) return say("thinking");
    if (view.moves.length === 1 && view.moves[0].name === "pass") return say("mustPass");
    return humanOf(state) ? say("yourMove") : "";
  }

  /**
   * @param {boolean} isOpen whether a person may move
   * @param {boolean} isOver
   */
  #showButtons(isOpen, isOver) {
    const { game, seats, clock, isPaused, cursor } = this.#app.state;
    const isWatched = seats.every(Boolean);
    enable(this.#undo, game.steps.length > 0 || game.ending !== null);
    enable(this.#hint, isOpen);
    enable(this.#resign, cursor === game.steps.length);
    for (const part of [this.#hint, this.#resign, this.#pane.otherMoves, this.#pane.entry]) {
      hide(part, isWatched || isOver, this.#status);
    }
    hide(this.#pause, !(isWatched || clock) || isOver, this.#status);
    hide(this.#again, !isOver, this.#status);
    fill(this.#pause, say(isPaused ? "resume" : "pause"));
  }

  /** @param {Played} step */
  #play(step) {
    const turn = this.#app.position?.view.turn ?? 1;
    this.#app.update((state) => {
      if (state.clock) state.clock.left[turn - 1] += state.clock.increment;
      rewrite(state, state.game.steps.length, step);
    });
  }

  /**
   * @param {Position} position
   * @param {NonNullable<Seat>} seat
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #think({ setup, view }, { algorithm, level }, signal) {
    const { searcher, state } = this.#app;
    const options = {
      Algorithm: algorithm,
      "Skill Level": String(LEVELS[level]),
      Seed: String(state.seed),
      OwnBook: "true",
    };
    const limits = state.clock ? clockLimits(state.clock) : `movetime ${MOVETIME}`;
    const pace = sleep(Math.min(PACE, (state.clock?.left[view.turn - 1] ?? Infinity) / 100));
    const [{ best }] = await Promise.all([
      search(searcher, setup, { limits, options, signal }),
      pace,
    ]);
    signal.throwIfAborted();
    this.#play({ move: best, name: view.moves.find(({ move }) => move === best)?.name ?? best });
  }

  /** @returns {Promise<void>} */
  async #advise() {
    const { searcher, position, signal } = this.#app;
    if (!position) return;
    enable(this.#hint, false);
    fill(this.#detail, say("thinking"));
    const options = { OwnBook: "true" };
    const { best } = await search(searcher, position.setup, {
      limits: `movetime ${MOVETIME}`,
      options,
      signal,
    });
    const move = position.view.moves.find((it) => it.move === best);
    if (!move) return;
    this.#pane.board.mark({ advice: [{ move, label: "", tone: "best", weight: 1 }] });
    fill(this.#status, say("tryMove", moveName(move.name)));
    fill(this.#detail, say("yourMove"));
  }

  /**
   * Takes back a resignation or a loss on time, or else goes back to a person's last turn.
   * @returns {Promise<void>}
   */
  async #takeBack() {
    const { state, referee, signal } = this.#app;
    const { game, seats, clock } = state;
    const isWatched = seats.every(Boolean);
    let kept = game.steps.length;
    /** @type {Side[]} those whose moves are taken back */
    const movers = [];
    const isFarEnough = () => movers.some((side) => isWatched || !seats[side - 1]);
    while (!game.ending && !isFarEnough()) {
      if (--kept < 0) throw new Refusal(say("nothingToUndo"));
      movers.push((await referee.look(setupOf(game, game.steps.slice(0, kept)))).view.turn);
    }
    signal.throwIfAborted();
    this.#app.update(() => {
      if (clock) rewindClock(clock, movers);
      state.isPaused = isWatched;
      rewrite(state, kept);
    });
  }

  #giveUp() {
    const { state, position } = this.#app;
    if (position) this.#lose(humanOf(state) ?? position.view.turn, "resignation");
  }

  /**
   * @param {Side} side
   * @param {"resignation" | "time"} manner
   */
  #lose(side, manner) {
    this.#app.update(({ game }) => (game.ending = { winner: other(side), manner }));
  }
}
