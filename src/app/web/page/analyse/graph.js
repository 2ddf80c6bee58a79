// The review's card: a graph of the expected result, with a button on each fault.

import { button, fill, hide, html, refill, svg } from "../dom.js";
import { say } from "../language.js";
import { cursorInGame, goToStep } from "../state.js";
import { moveName, numbers } from "../widgets/moves.js";
import { sideName } from "../widgets/board-pane.js";
import { BLAMES, faults } from "./review.js";

/** @import { App } from "../app.js" */
/** @import { Description, Side } from "../messages.js" */
/** @import { Fault } from "./review.js" */

export class ReviewCard {
  #app;
  #toggle = button(() => this.#app.update((state) => (state.isReviewing = !state.isReviewing)), {});
  #progress = html("span", { class: "note" });
  #graph = html("div", { class: "graph", role: "group" });
  #summary = html("div", { class: "summary note", tabindex: -1 });
  #verdict = html("p", { class: "verdict", role: "status" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const top = html(
      "div",
      { class: "row spread" },
      html("h2", {}, say("review")),
      this.#progress,
      this.#toggle,
    );
    this.element = html(
      "section",
      { class: "card" },
      top,
      this.#graph,
      this.#summary,
      this.#verdict,
    );
    this.#graph.addEventListener("click", ({ target, clientX }) => {
      if (target instanceof HTMLButtonElement) return;
      const { left, width } = this.#graph.getBoundingClientRect();
      this.#goTo(Math.round(((clientX - left) / width) * app.state.game.steps.length));
    });
  }

  /** @param {number} cursor */
  #goTo(cursor) {
    this.#app.update((state) => goToStep(state, cursor));
  }

  /** @param {Description} description */
  show(description) {
    const { state } = this.#app;
    const { game, review, cursor, variation, isReviewing } = state;
    const [found, total] = [faults(state), game.steps.length];
    const labels = numbers(game, description, game.steps);
    /** @type {(fault: Fault) => string} */
    const tell = ({ index, name, blame, loss, best }) =>
      say(
        "fault",
        `${labels[index]} ${moveName(name)}`,
        say(blame.name),
        Math.round(100 * loss),
        moveName(best.name),
      );
    this.element.hidden = total === 0;
    this.#graph.hidden = this.#summary.hidden = review.length < 2;
    hide(this.#toggle, review.length > total, this.#summary);
    this.#graph.ariaLabel = say("graph", sideName(description, 1));
    fill(this.#toggle, say(isReviewing ? "stop" : "reviewGame"));
    fill(this.#progress, isReviewing && `${Math.max(0, review.length - 1)} / ${total}`);

    const x = (/** @type {number} */ ply) => (100 * ply) / Math.max(total, 1);
    const y = (/** @type {number} */ ply) => 96 - 92 * review[ply].expected;
    const curve = review.map((_, ply) => `${x(ply)} ${y(ply)}`).join(" ");
    const marker = (/** @type {Fault} */ fault) => {
      const { index, blame } = fault;
      const attributes = {
        class: blame.name,
        "aria-label": tell(fault),
        title: tell(fault),
        "data-key": index + 1,
      };
      const element = button(() => this.#goTo(index + 1), attributes, blame.glyph);
      Object.assign(element.style, { left: `${x(index + 1)}%`, top: `${y(index + 1)}%` });
      return element;
    };
    const picture = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polygon", {
        class: "area",
        points: `0 100 ${curve} ${x(Math.max(review.length - 1, 0))} 100`,
      }),
      svg("path", { class: "even", d: "M0 50h100" }),
      svg("polyline", { class: "curve", points: curve }),
      svg("path", { class: "cursor", d: `M${x(cursorInGame(state))} 0v100` }),
    );
    const ends = /** @type {const} */ ([1, 2]).map((side) =>
      html("span", { class: `end side-${side}` }, sideName(description, side)),
    );
    const grave = found
      .filter(({ blame }) => blame.name !== "inaccuracy")
      .sort((a, b) => a.loss - b.loss);
    refill(this.#graph, picture, ...ends, ...grave.map(marker));

    const tally = (/** @type {Side} */ side) => {
      const counts = BLAMES.map(
        (blame) => found.filter((it) => it.side === side && it.blame === blame).length,
      );
      return html("span", {}, say("tally", sideName(description, side), ...counts));
    };
    fill(this.#summary, tally(1), tally(2));
    const here = !variation && found.find(({ index }) => index + 1 === cursor);
    const text = here ? tell(here) : "";
    if (text !== this.#verdict.textContent) fill(this.#verdict, text);
  }
}
