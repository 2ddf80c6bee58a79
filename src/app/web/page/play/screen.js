// Play: a game between people and engines.

import { plannedMove } from "../board/routes.js";
import { button, enable, fill, hide, html, sleep } from "../dom.js";
import { say } from "../language.js";
import { search } from "../search.js";
import { humanOf, other } from "../state.js";
import { BoardPane } from "../widgets/board-pane.js";
import { confirm } from "../widgets/dialog.js";
import { MoveList, moveName } from "../widgets/moves.js";
import { newGameDialog, startGame } from "../widgets/new-game.js";
import { countText, endingAt, statusText } from "../widgets/status.js";
import { clockLimits, rewindClock, runClock, showClock } from "./clock.js";
import { sound, soundButton } from "./sound.js";

/** @import { App } from "../app.js" */
/** @import { Access } from "../board/board.js" */
/** @import { Ending, Side } from "../messages.js" */
/** @import { Position } from "../referee.js" */
/** @import { Seat, State } from "../state.js" */

/** @typedef {"back" | "paused" | "person" | "engine" | "scoring" | "over"} Phase */

/** Milliseconds. The pace is the least time between two moves, so that each is seen. */
const MOVETIME = 1000;
const PACE = 350;

export class PlayScreen {
  #app;
  #pane;
  #moves;
  /** The cells of a move that has been made ahead of its turn. */
  #plan = /** @type {number[]} */ ([]);
  /** The position before the change that is about to be shown, if that is to be heard. */
  #heard = /** @type {Position | null} */ (null);
  #status = html("p", { class: "status", role: "status", tabindex: -1 });
  #detail = html("p", { class: "note" });
  #undo = button(() => this.#takeBack(), {}, say("undo"));
  #hint = button(() => this.#app.attempt(this.#advise()), {}, say("hint"));
  #resign = button(() => this.#giveUp(), {}, say("resign"));
  #pause = button(() => this.#app.update((state) => (state.isPaused = !state.isPaused)), {});
  #accept = button(
    () => this.#change({ do: "accept_count" }),
    { class: "primary" },
    say("acceptCount"),
  );
  #playOn = button(() => this.#takeBack(), {}, say("playOn"));
  #rematch = button(() => this.#playAgain(), { class: "primary" }, say("rematch"));
  #again = button(() => newGameDialog(this.#app), {}, say("newGame"));

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const plan = (/** @type {number[]} */ cells) => {
      this.#plan = cells;
      pane.show(/** @type {Position} */ (app.shown), "early");
      pane.mark({ plan: cells });
    };
    const pane = (this.#pane = new BoardPane(app, { move: (move) => this.#play(move), plan }));
    this.#moves = new MoveList(app, false, pane.flip, soundButton());
    const ends = [this.#accept, this.#playOn, this.#rematch, this.#again];
    const buttons = [pane.otherMoves, ...ends, this.#undo, this.#hint, this.#resign, this.#pause];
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
   * @returns {Phase}
   */
  #phase(position) {
    const { state, study, node, holds } = this.#app;
    if (node !== study.end) return "back";
    if (position.count && !study.outline.ending) return "scoring";
    if (endingAt(this.#app, position)) return "over";
    if (state.isPaused || holds > 0) return "paused";
    return state.seats[position.view.turn - 1] ? "engine" : "person";
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async show(position, signal) {
    const { state, study, node } = this.#app;
    const [{ turn }, phase] = [position.view, this.#phase(position)];
    const toggle = (/** @type {number} */ cell) =>
      position.view.board?.cells[cell] === "." ||
      this.#app.edit({ do: "toggle_group", node, cell });
    /** @type {Partial<Record<Phase, Access>>} */
    const access = { person: true, engine: humanOf(state) !== null && "early", scoring: toggle };
    this.#pane.show(position, access[phase] ?? false);
    this.#moves.show();
    this.#showButtons(phase);
    const status = phase === "scoring" ? say("scoring") : statusText(this.#app, position);
    if (status !== this.#status.textContent) fill(this.#status, status);
    fill(this.#detail, this.#detailText(position, phase));
    this.#sound(position, phase);

    const [faces, plan] = [this.#pane.clocks, this.#plan];
    if (state.clock) showClock(state.clock, faces);
    if (state.clock && (phase === "person" || phase === "engine") && study.moves.length > 0) {
      // A side that could never win does not win on time.
      const winner = position.can_win?.[other(turn) - 1] ? other(turn) : 0;
      runClock(state.clock, turn, {
        faces,
        signal,
        onFlag: () => this.#end({ winner, manner: "time" }),
      });
    }
    if (phase !== "engine") this.#plan = [];
    this.#pane.mark({ plan: this.#plan });
    const [planned, seat] = [
      phase === "person" && plannedMove(position, plan),
      state.seats[turn - 1],
    ];
    if (planned) this.#play(planned.move);
    else if (phase === "scoring" && state.seats.every(Boolean))
      this.#change({ do: "accept_count" });
    else if (phase === "engine" && seat) await this.#think(position, seat, signal);
  }

  /**
   * @param {Position} position
   * @param {Phase} phase
   */
  #sound(position, phase) {
    const booty = (/** @type {Position} */ it) => `${it.captured} ${it.prisoners}`;
    if (!this.#heard) return;
    if (phase === "over") sound("end");
    else if (typeof position.check === "number") sound("check");
    else sound(booty(position) === booty(this.#heard) ? "move" : "capture");
    this.#heard = null;
  }

  /**
   * @param {Position} position
   * @param {Phase} phase
   * @returns {string}
   */
  #detailText(position, phase) {
    const { moves } = position.view;
    if (phase === "back") return say("lookingBack");
    if (phase === "paused") return say("paused");
    if (phase === "engine") return say("thinking");
    if (phase !== "person") return countText(this.#app, position);
    if (moves.length === 1 && moves[0].name === "pass") return say("mustPass");
    return humanOf(this.#app.state) ? say("yourMove") : "";
  }

  /** @param {Phase} phase */
  #showButtons(phase) {
    const { seats, clock, isPaused, terms } = this.#app.state;
    const [isWatched, isScoring] = [seats.every(Boolean), phase === "scoring"];
    const isOn = phase !== "over" && !isScoring;
    /** @type {(isShown: boolean, ...parts: HTMLElement[]) => void} */
    const show = (isShown, ...parts) => parts.forEach((it) => hide(it, !isShown, this.#status));
    enable(this.#undo, this.#undoing() !== null);
    enable(this.#hint, phase === "person");
    enable(this.#resign, phase !== "back");
    show(isOn && !isWatched, this.#hint, this.#resign, this.#pane.otherMoves, this.#pane.entry);
    show(isOn && (isWatched || clock !== null), this.#pause);
    show(isScoring, this.#accept, this.#playOn);
    show(!isScoring, this.#undo);
    show(phase === "over", this.#again);
    show(phase === "over" && terms !== null, this.#rematch);
    fill(this.#pause, say(isPaused ? "resume" : "pause"));
  }

  /** @param {import("../referee.js").Request} request one that is to be heard */
  #change(request) {
    this.#heard = this.#app.shown;
    this.#app.edit(request);
  }

  /** @param {Ending} ending */
  #end(ending) {
    this.#change({ do: "result", ending });
  }

  /** @param {string} move */
  #play(move) {
    const { position, state, node } = this.#app;
    // That stops the clock, so the increment comes after it.
    this.#change({ do: "play", node, moves: [move], in_game: true });
    if (state.clock && position) state.clock.left[position.view.turn - 1] += state.clock.increment;
  }

  /**
   * @param {Position} position
   * @param {NonNullable<Seat>} seat
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #think({ setup, view }, { algorithm, level }, signal) {
    const { searcher, state, catalogue } = this.#app;
    const options = {
      Algorithm: algorithm,
      "Skill Level": String(catalogue.levels.find((it) => it.name === level)?.skill),
      Seed: String(state.seed),
      OwnBook: "true",
    };
    const limits = `${state.clock ? clockLimits(state.clock) : `movetime ${MOVETIME}`} mayresign`;
    const pace = sleep(Math.min(PACE, (state.clock?.left[view.turn - 1] ?? Infinity) / 100));
    const [{ best, remarks }] = await Promise.all([
      search(searcher, setup, { limits, options, signal }),
      pace,
    ]);
    signal.throwIfAborted();
    // A game that ends on the board is played out, as people like to finish it.
    const resigns = remarks.includes("resigns") && this.#app.shown?.prisoners;
    if (resigns) this.#end({ winner: other(view.turn), manner: "resignation" });
    else this.#play(best);
  }

  /** @returns {Promise<void>} */
  async #advise() {
    const { searcher, position, signal } = this.#app;
    if (!position) return;
    enable(this.#hint, false);
    fill(this.#detail, say("thinking"));
    const request = { limits: `movetime ${MOVETIME}`, options: { OwnBook: "true" }, signal };
    const { best } = await search(searcher, position.setup, request);
    const move = position.view.moves.find((it) => it.move === best);
    if (!move) return;
    this.#pane.mark({ advice: [{ move, label: "", tone: "best", weight: 1 }] });
    fill(this.#status, say("tryMove", moveName(move.name, position.description)));
    fill(this.#detail, say("yourMove"));
  }

  /**
   * Undo takes back a resignation or a loss on time, or else goes back to a person's last turn.
   * @returns {{ node: number, movers: Side[] } | null} where it goes, and whose moves it takes back
   */
  #undoing() {
    const {
      state: { seats },
      study: { nodes, moves, end, outline },
    } = this.#app;
    const manner = outline.ending?.manner;
    if (manner === "resignation" || manner === "time" || manner === "forfeit")
      return { node: end, movers: [] };
    const sides = moves.map((id) => /** @type {Side} */ (nodes[id].side));
    const last = sides.findLastIndex((side) => seats.every(Boolean) || !seats[side - 1]);
    return last < 0 ? null : { node: nodes[moves[last]].parent, movers: sides.slice(last) };
  }

  #takeBack() {
    const [{ state }, undoing] = [this.#app, this.#undoing()];
    if (!undoing) return;
    this.#plan = [];
    this.#app.edit({ do: "take_back", node: undoing.node });
    if (state.clock) rewindClock(state.clock, undoing.movers);
    state.isPaused = state.seats.every(Boolean);
  }

  /** @returns {Promise<void>} */
  async #giveUp() {
    const { state, shown } = this.#app;
    const loser = humanOf(state) ?? shown?.view.turn ?? 1;
    if (await confirm(say("askResign"), say("resign")).finally(this.#app.hold())) {
      this.#end({ winner: other(loser), manner: "resignation" });
    }
  }

  /** The sides change, unless one has a handicap. */
  #playAgain() {
    const { terms, seats, clock } = this.#app.state;
    if (!terms) return;
    const next = /** @type {State["seats"]} */ (terms.handicap > 0 ? seats : seats.toReversed());
    this.#app.attempt(startGame(this.#app, terms, next, clock?.control ?? "none"));
  }
}
