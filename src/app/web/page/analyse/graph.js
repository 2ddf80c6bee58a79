// A review's graph of the chances or the points, with a button on each grave fault.

import { button, html, refill, svg } from "../dom.js";
import { say } from "../language.js";
import { BLAMES, moveName } from "../widgets/moves.js";
import { sideName } from "../widgets/status.js";

/** @import { App } from "../app.js" */
/** @import { Judged } from "../messages.js" */
/** @import { Study } from "../study.js" */

/** The graph of a level game still reaches this many points either way. */
const LEAST_POINTS = 10;

/**
 * @param {Study} study
 * @param {Judged} verdict one that blames its move
 * @returns {string}
 */
export function faultText({ nodes, outline }, { node, judgement, loss, points }) {
  const { number, name = "" } = nodes[node];
  const percent = Math.round(100 * loss);
  const cost =
    points === null ? say("costPercent", percent) : say("costPoints", points.toFixed(1), percent);
  return say(
    "fault",
    `${number} ${moveName(name, outline.description)}`,
    say(judgement ?? "inaccuracy"),
    cost,
  );
}

export class Graph {
  element = html("div", { class: "graph", role: "group" });
  isInPoints = true;
  #app;
  #cursor = svg("path", { class: "cursor" });
  /** What it was drawn for. */
  #drawn = /** @type {[Study, boolean] | null} */ (null);

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.element.addEventListener("click", ({ target, clientX }) => {
      if (target instanceof HTMLButtonElement) return;
      const [{ left, width }, { game }] = [this.element.getBoundingClientRect(), app.study];
      app.goTo(game[Math.round(((clientX - left) / width) * (game.length - 1))] ?? app.study.end);
    });
  }

  show() {
    const { study, node } = this.#app;
    const x = (/** @type {number} */ id) =>
      (100 * study.nodes[id].depth) / Math.max(study.game.length - 1, 1);
    this.#cursor.setAttribute(
      "d",
      `M${x(study.path(node).findLast((id) => study.isInGame(id)) ?? node)} 0v100`,
    );
    if (this.#drawn?.[0] !== study || this.#drawn[1] !== this.isInPoints) this.#draw(study, x);
    this.#drawn = [study, this.isInPoints];
  }

  /**
   * @param {Study} study
   * @param {(id: number) => number} x
   */
  #draw(study, x) {
    const { review, description } = study.outline;
    const leads = this.isInPoints ? review.flatMap(({ lead }) => lead ?? []) : [];
    const reach = Math.ceil(leads.reduce((most, it) => Math.max(most, Math.abs(it)), LEAST_POINTS));
    /** @type {(verdict: Judged, when: 0 | 1) => number} */
    const y = ({ lead, expected }, when) =>
      96 - 92 * (leads.length > 0 && lead ? 0.5 + lead[when] / reach / 2 : expected[when]);
    const [first, last] = [review[0], review[review.length - 1]];
    const start = x(study.nodes[first.node].parent);
    const curve = [
      `${start} ${y(first, 0)}`,
      ...review.map((it) => `${x(it.node)} ${y(it, 1)}`),
    ].join(" ");
    const marker = (/** @type {Judged} */ verdict) => {
      const [{ node, judgement }, label] = [verdict, faultText(study, verdict)];
      const attributes = { class: judgement, "aria-label": label, title: label, "data-key": node };
      const go = () => this.#app.goTo(study.nodes[node].parent, node);
      const element = button(go, attributes, judgement && BLAMES[judgement]);
      Object.assign(element.style, { left: `${x(node)}%`, top: `${y(verdict, 1)}%` });
      return element;
    };
    const picture = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polygon", { class: "area", points: `${start} 100 ${curve} ${x(last.node)} 100` }),
      svg("path", { class: "even", d: "M0 50h100" }),
      svg("polyline", { class: "curve", points: curve }),
      this.#cursor,
    );
    const ends = /** @type {const} */ ([1, 2]).map((side) =>
      html(
        "span",
        { class: `end side-${side}` },
        sideName(description, side),
        leads.length > 0 && ` +${reach}`,
      ),
    );
    const grave = review.filter(({ judgement }) => judgement && judgement !== "inaccuracy");
    this.element.ariaLabel = say(
      leads.length > 0 ? "pointsGraph" : "graph",
      sideName(description, 1),
    );
    refill(this.element, picture, ...ends, ...grave.sort((a, b) => a.loss - b.loss).map(marker));
  }
}
