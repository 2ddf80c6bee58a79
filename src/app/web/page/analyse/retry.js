// Trying one's mistakes again, one after another, with the engine's lines hidden.

import { button, fill, hide, html } from "../dom.js";
import { say } from "../language.js";
import { appraise } from "../search.js";
import { moveName } from "../widgets/moves.js";
import { faultText } from "./graph.js";

/** @import { App } from "../app.js" */
/** @import { Judged } from "../messages.js" */
/** @import { State } from "../state.js" */

export class Retry {
  #app;
  /** @type {Judged[]} */
  #faults = [];
  #index = 0;
  /** The game that they are from. */
  #state = /** @type {State | null} */ (null);
  #task = html("p", { tabindex: -1 });
  #answer = html("p", { class: "answer", role: "status" });
  #again = button(() => this.#goTo(this.#index), {}, say("tryAgain"));
  #reveal = button(() => this.#showBest(), {}, say("showAnswer"));
  #next = button(() => this.#goTo(this.#index + 1), { class: "primary" });
  #stop = button(() => this.#goTo(Infinity), {}, say("stop"));
  element = html(
    "div",
    { class: "retry", hidden: true },
    this.#task,
    this.#answer,
    html("div", { class: "row" }, this.#again, this.#reveal, this.#next, this.#stop),
  );

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @returns {Judged | undefined} unless it is over, or the move has been deleted */
  get #fault() {
    const [{ state, study }, fault] = [this.#app, this.#faults[this.#index]];
    return state === this.#state && study.verdicts.has(fault?.node) ? fault : undefined;
  }

  /** @returns {boolean} */
  get isOn() {
    return this.#fault !== undefined;
  }

  /** @param {Judged[]} faults */
  begin(faults) {
    [this.#faults, this.#state] = [faults, this.#app.state];
    this.#goTo(0);
    this.element.hidden = false;
    this.#task.focus();
  }

  /** @param {number} index */
  #goTo(index) {
    this.#index = index;
    const [app, fault] = [this.#app, this.#fault];
    app.goTo(fault ? app.study.nodes[fault.node].parent : app.node);
  }

  #showBest() {
    const [app, fault] = [this.#app, this.#fault];
    if (fault)
      app.edit({
        do: "play",
        node: app.study.nodes[fault.node].parent,
        moves: fault.line.slice(0, 1),
      });
  }

  show() {
    const [{ study, node }, fault] = [this.#app, this.#fault];
    this.element.hidden = !fault;
    if (!fault) return;
    const [number, count] = [this.#index + 1, this.#faults.length];
    fill(this.#task, say("retryTask", number, count, faultText(study, fault)));
    fill(this.#answer);
    fill(this.#next, say(number < count ? "nextMistake" : "done"));
    hide(this.#again, node === study.nodes[fault.node].parent, this.#task);
    hide(this.#stop, number === count, this.#task);
  }

  /**
   * Says how good the move on the board is, if it is an answer.
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async judge(signal) {
    const [app, fault] = [this.#app, this.#fault];
    const {
      study: { nodes, outline },
      node,
    } = app;
    const { name, parent } = nodes[node];
    if (!fault || !name || parent !== nodes[fault.node].parent) return;
    const shown = moveName(name, outline.description);
    if (node === fault.node) return void fill(this.#answer, say("sameMove"));
    if (name === fault.names[0]) return void fill(this.#answer, say("bestMove", shown));
    fill(this.#answer, say("thinking"));
    const appraisal = await appraise(app.searcher, (await app.look(parent)).setup, name, signal);
    /** @type {Judged} */
    const verdict = await app.inTurn(() => app.referee.study({ do: "assess", node, appraisal }));
    signal.throwIfAborted();
    fill(this.#answer, verdict.judgement ? faultText(app.study, verdict) : say("goodMove", shown));
  }
}
