// The review's card. The engine judges the moves, and keeps its figures in the game's record.

import { button, fill, hide, html, radios, refill } from "../dom.js";
import { say } from "../language.js";
import { setupOf } from "../referee.js";
import { appraise } from "../search.js";
import { humanOf } from "../state.js";
import { BLAMES, moveName } from "../widgets/moves.js";
import { sideName } from "../widgets/status.js";
import { Graph, faultText } from "./graph.js";
import { Retry } from "./retry.js";

/** @import { App } from "../app.js" */
/** @import { Judged, Side } from "../messages.js" */
/** @import { BoardPane } from "../widgets/board-pane.js" */

export class ReviewCard {
  #app;
  #pane;
  #graph;
  #retry;
  #unit;
  #toggle = button(() => this.#app.update((state) => (state.isReviewing = !state.isReviewing)), {});
  #progress = html("span", { class: "note" });
  #summary = html("div", { class: "summary", tabindex: -1 });
  #verdict = html("p", { class: "verdict", role: "status" });
  #better = html("div", { class: "better", role: "group", "aria-label": say("betterLine") });

  /**
   * @param {App} app
   * @param {BoardPane} pane
   */
  constructor(app, pane) {
    this.#app = app;
    this.#pane = pane;
    this.#graph = new Graph(app);
    this.#retry = new Retry(app);
    const units = /** @type {[string, string][]} */ ([
      ["points", say("points")],
      ["chances", say("chances")],
    ]);
    this.#unit = radios(say("graphOf"), units, "points", (unit) => {
      this.#graph.isInPoints = unit === "points";
      this.#graph.show();
    });
    const top = html(
      "div",
      { class: "row spread" },
      html("h2", {}, say("review")),
      this.#progress,
      this.#toggle,
      this.#unit,
    );
    const parts = [
      this.#graph.element,
      this.#summary,
      this.#verdict,
      this.#better,
      this.#retry.element,
    ];
    this.element = html("section", { class: "card review" }, top, ...parts);
  }

  /** @returns {boolean} whether it needs the engine, or the engine would give an answer away */
  get isBusy() {
    return this.#app.state.isReviewing || this.#retry.isOn;
  }

  show() {
    const { study, state } = this.#app;
    const [{ review }, total] = [study.outline, study.moves.length];
    const isDone = review.length === total;
    this.element.hidden = total === 0;
    this.#graph.element.hidden = this.#summary.hidden = review.length === 0;
    this.#unit.hidden = !isDone || !review.some(({ lead }) => lead);
    hide(this.#toggle, isDone, this.#summary);
    fill(this.#toggle, say(state.isReviewing ? "stop" : "reviewGame"));
    fill(this.#progress, state.isReviewing && `${review.length} / ${total}`);
    if (review.length > 0) this.#graph.show();
    refill(this.#summary, ...(isDone && !this.#retry.isOn ? [this.#tally(1), this.#tally(2)] : []));
    this.#retry.show();
    this.#showFault(this.#retry.isOn ? undefined : this.#faultHere());
  }

  /**
   * @param {Side} side
   * @returns {HTMLElement}
   */
  #tally(side) {
    const {
      study: { outline, nodes },
      state,
    } = this.#app;
    const faults = outline.review.filter((it) => it.judgement && nodes[it.node].side === side);
    const counts = Object.keys(BLAMES).map(
      (name) => faults.filter((it) => it.judgement === name).length,
    );
    const name = sideName(outline.description, side);
    const accuracy = html(
      "strong",
      {},
      say("accuracy", name, Math.round(outline.accuracy[side - 1])),
    );
    const text = html(
      "p",
      {},
      accuracy,
      " ",
      html("span", { class: "note" }, say("tally", ...counts)),
    );
    const attributes = { "aria-label": say("retryFor", name), "data-key": `retry${side}` };
    const mayRetry = faults.length > 0 && (humanOf(state) ?? side) === side;
    return html(
      "div",
      {},
      text,
      mayRetry && button(() => this.#retry.begin(faults), attributes, say("retry")),
    );
  }

  /** @returns {Judged | undefined} the fault that is about to be made, or that a variation replaces, or that was just made */
  #faultHere() {
    const { study, node } = this.#app;
    const base = study.path(node).findLast((id) => study.isInGame(id)) ?? node;
    const next = study.game[study.nodes[base].depth + 1];
    return [next, node].map((id) => study.verdicts.get(id)).find((it) => it?.judgement);
  }

  /** @param {Judged} [fault] */
  #showFault(fault) {
    const [app, { study }] = [this.#app, this.#app];
    const text = fault ? `${faultText(study, fault)} ${say("betterWas")}` : "";
    if (text !== this.#verdict.textContent) fill(this.#verdict, text);
    if (!fault) return refill(this.#better);
    const [node, { line, names }] = [study.nodes[fault.node].parent, fault];
    const buttons = names.map((name, ply) => {
      // The whole line becomes a variation, so that the arrow keys step through it.
      const goThere = (/** @type {number} */ last) =>
        app.goTo(app.study.path(last)[study.nodes[node].depth + 1 + ply], last);
      const play = () => app.edit({ do: "play", node, moves: line }, goThere);
      const element = button(
        play,
        { class: "quiet", "data-key": `better${ply}` },
        moveName(name, study.outline.description),
      );
      // It is on a move of the pointer, as the buttons are made anew under a resting one.
      element.addEventListener("pointermove", ({ pointerType }) => {
        if (pointerType === "touch" || element.classList.contains("previewed")) return;
        element.classList.add("previewed");
        app.attempt(this.#pane.preview(node, line.slice(0, ply + 1)));
      });
      element.addEventListener("pointerleave", () => {
        element.classList.remove("previewed");
        this.#pane.endPreview();
      });
      return element;
    });
    refill(this.#better, ...buttons);
    const move = app.node === node && app.position?.view.moves.find((it) => it.move === line[0]);
    if (move) this.#pane.mark({ advice: [{ move, label: "", tone: "best", weight: 1 }] });
  }

  /**
   * Does the searches that the review or a retry needs.
   * @param {AbortSignal} signal
   * @param {() => void} onProgress
   * @returns {Promise<void>}
   */
  async work(signal, onProgress) {
    const app = this.#app;
    await this.#retry.judge(signal);
    while (app.state.isReviewing) {
      const job = await app.inTurn(() => app.referee.study({ do: "next_to_review" }));
      signal.throwIfAborted();
      if (!job) return app.update((state) => (state.isReviewing = false));
      const setup = setupOf(app.study.outline.options, job.position);
      const appraisal = await appraise(app.searcher, setup, job.words, signal);
      await app.revise({ do: "appraise", node: job.node, appraisal });
      signal.throwIfAborted();
      this.show();
      onProgress();
    }
  }
}
