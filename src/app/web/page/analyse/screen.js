// Analyse: any position of the game's tree, with the engine's view of it, its notes and its review.

import { fill, html } from "../dom.js";
import { say } from "../language.js";
import { BoardPane } from "../widgets/board-pane.js";
import { MoveList } from "../widgets/moves.js";
import { countText, endingAt, statusText } from "../widgets/status.js";
import { EngineCard } from "./lines.js";
import { NotesCard } from "./notes.js";
import { ReviewCard } from "./review.js";

/** @import { App } from "../app.js" */
/** @import { Position } from "../referee.js" */

export class AnalyseScreen {
  #app;
  #pane;
  #moves;
  #engine;
  #notes;
  #review;
  #status = html("p", { class: "status", role: "status", tabindex: -1 });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const bar = html("div", {
      class: "bar",
      role: "meter",
      "aria-valuemin": 0,
      "aria-valuemax": 100,
    });
    this.#notes = new NotesCard(app, () => this.#moves.show());
    const draw = this.#notes.draw.bind(this.#notes);
    const pane = (this.#pane = new BoardPane(app, { move: (move) => this.#play(move), draw }, bar));
    this.#moves = new MoveList(app, true, pane.flip);
    this.#engine = new EngineCard(app, pane, bar);
    this.#review = new ReviewCard(app, pane);
    const top = html("section", { class: "card" }, this.#status, this.#engine.element);
    const entry = html("div", { class: "row" }, pane.otherMoves, pane.entry);
    const panel = html("div", { class: "panel" }, top, this.#moves.element, entry);
    const desk = html("div", { class: "desk" }, this.#review.element, this.#notes.element);
    this.element = html("div", { class: "screen analyse" }, pane.element, panel, desk);
  }

  /** @param {number} steps */
  step(steps) {
    this.#app.step(steps);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key means something here
   */
  key({ key, ctrlKey, metaKey, shiftKey }) {
    const { study, node } = this.#app;
    if (ctrlKey || metaKey) {
      if (key.toLowerCase() === "z") this.#notes.turnBack(shiftKey);
      return key.toLowerCase() === "z";
    }
    const siblings = study.nodes[study.nodes[node].parent].children.filter((id) =>
      study.isOpen(id),
    );
    const distance = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (!distance || siblings.length < 2 || !siblings.includes(node)) return false;
    this.#app.goTo(
      siblings[(siblings.indexOf(node) + distance + siblings.length) % siblings.length],
    );
    return true;
  }

  /**
   * A move is a variation, unless it goes on with a game that two people have begun here.
   * @param {string} move
   */
  #play(move) {
    const { state, study, node } = this.#app;
    const isCasual =
      state.terms !== null && !state.seats.some(Boolean) && !state.clock && !study.outline.ending;
    const isNext = isCasual && node === study.outline.end;
    this.#app.edit({ do: "play", node, moves: [move], in_game: isNext });
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async show(position, signal) {
    const app = this.#app;
    const toggle = (/** @type {number} */ cell) =>
      position.view.board?.cells[cell] === "." ||
      app.edit({ do: "toggle_group", node: app.node, cell });
    // A count that is the game's result stays as it is.
    const isStated = app.node === app.study.end && app.study.outline.ending !== null;
    const isScoring = Boolean(position.count) && position.view.result !== "none" && !isStated;
    this.#notes.show(position);
    this.#pane.show(position, this.#notes.pen ?? (isScoring ? toggle : true));
    this.#moves.show();
    this.#review.show();
    const status =
      `${isScoring ? say("scoring") : statusText(app, position)} ${countText(app, position)}`.trim();
    if (status !== this.#status.textContent) fill(this.#status, status);

    // A game that was given up can still be analysed where it stopped.
    const isOver = position.view.result !== "none" || Boolean(position.count);
    const isIdle = isOver || this.#review.isBusy;
    const analysis = this.#engine.show(
      position,
      isOver ? endingAt(app, position) : null,
      isIdle,
      signal,
    );
    await Promise.all([analysis, this.#review.work(signal, () => this.#moves.show())]);
  }
}
