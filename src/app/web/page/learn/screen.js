// Learn: a real search, one step at a time.

import { Board } from "../board/board.js";
import { fill, html, set } from "../dom.js";
import { Refusal } from "../engine.js";
import { icon, iconButton } from "../icons.js";
import { called, say } from "../language.js";
import { after, setupOf } from "../referee.js";
import { search } from "../search.js";
import { remember } from "../state.js";
import { stepper } from "../widgets/moves.js";
import { TreeCanvas } from "./canvas.js";
import { depthFirstLesson } from "./depth-first.js";
import { pathTo } from "./lesson.js";
import { settingsCard, simulates } from "./settings.js";
import { simulationLesson } from "./simulations.js";

/** @import { App } from "../app.js" */
/** @import { Setup } from "../engine.js" */
/** @import { Position } from "../referee.js" */
/** @import { Figures, Lesson, LessonStep } from "./lesson.js" */

/** The milliseconds for a step, at each speed. */
const PACES = [1600, 400, 60];
/** No typed tree is deeper. */
const WHOLE_TREE = 64;

export class LearnScreen {
  #app;
  #settings;
  /** @type {{ lesson: Lesson, root: Position } | null} */
  #shown = null;
  #timer = 0;
  #canvas = new TreeCanvas();
  #board = new Board();
  #sentence = html("p", { class: "sentence", role: "status" });
  #phases = html("ol", { class: "phases" });
  #legend = html("p", { class: "note" });
  #figures = html("div", {
    class: "figures",
    tabindex: 0,
    role: "group",
    "aria-label": say("figures"),
  });
  #place = html("p", { class: "note" });
  #counter = html("span", { class: "note counter" });
  #slider = html("input", { type: "range", min: 0, "aria-label": say("step") });
  #speed = html(
    "select",
    { "aria-label": say("speed") },
    ...["1×", "4×", "25×"].map((it) => html("option", {}, it)),
  );
  #stepper = stepper((steps) => this.step(steps));
  #player = iconButton("play", say("playSteps"), () => this.#setPlaying(!this.#timer));

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#settings = settingsCard(app);
    this.#slider.addEventListener("input", () =>
      this.step(this.#slider.valueAsNumber - app.state.learn.step),
    );
    this.#speed.addEventListener("change", () => this.#setPlaying(this.#timer !== 0));
    const buttons = this.#stepper.buttons.toSpliced(2, 0, this.#player);
    const transport = html(
      "div",
      { class: "row transport" },
      html("div", { class: "row" }, ...buttons),
      this.#speed,
      this.#slider,
      this.#counter,
    );
    const telling = html("div", { class: "telling" }, this.#phases, this.#sentence, transport);
    const stage = html("section", { class: "stage" }, this.#canvas.element, telling);
    const here = html(
      "section",
      { class: "card stack here" },
      this.#board.element,
      this.#place,
      this.#figures,
      this.#legend,
    );
    this.element = html("div", { class: "screen learn" }, this.#settings.element, stage, here);
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async show(position, signal) {
    const { referee, state } = this.#app;
    const { learn } = state;
    signal.addEventListener("abort", () => {
      this.#setPlaying(false);
      this.#shown = null;
    });
    this.#settings.show(learn.isTyped || position.description.look === "tree");
    this.element.ariaBusy = "true";
    try {
      const typed = setupOf({ Game: `tree:${learn.tree}` });
      const root = learn.isTyped ? await referee.look(typed) : position;
      signal.throwIfAborted();
      this.#showBoard(root);
      this.#shown = { lesson: await this.#trace(root, signal), root };
      this.#goTo(learn.step);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#showRefusal(error.message);
    }
    this.element.ariaBusy = "false";
  }

  /**
   * @param {Position} root
   * @param {AbortSignal} signal
   * @returns {Promise<Lesson>}
   */
  async #trace({ setup, view, description }, signal) {
    if (view.result !== "none") throw new Refusal(say("nothingToSearch"));
    const { learn } = this.#app.state;
    const isTyped = description.look === "tree";
    const subject = JSON.stringify([
      setup,
      learn.algorithm,
      simulates(learn) ? learn.simulations : learn.depth,
    ]);
    if (subject !== learn.subject) Object.assign(learn, { subject, step: 0 });
    const { best, remarks, depth } = await this.#search(
      setup,
      isTyped ? WHOLE_TREE : learn.depth,
      signal,
    );
    fill(
      this.#settings.remark,
      !isTyped && depth < learn.depth && say("shallower", learn.depth, depth),
    );
    const items = remarks
      .filter((it) => /^(node|simulation) /.test(it))
      .map((it) => JSON.parse(it.slice(it.indexOf(" "))));
    const sides = description.sides.map(called);
    if (!simulates(learn)) return depthFirstLesson(items, isTyped, sides[view.turn - 1]);
    const lesson = simulationLesson(items, {
      isFlat: learn.algorithm === "montecarlo",
      best: view.moves.find(({ move }) => move === best) ?? view.moves[0],
      isProven: items.length < learn.simulations,
      sides,
    });
    if (isTyped) lesson.legend += ` ${say("signsLegend")}`;
    return lesson;
  }

  /**
   * The engine refuses a trace of too many nodes, so the depth is the most that it will give.
   * @param {Setup} setup
   * @param {number} depth
   * @param {AbortSignal} signal
   * @returns {Promise<{ best: string, remarks: string[], depth: number }>}
   */
  async #search(setup, depth, signal) {
    const { learn } = this.#app.state;
    const limits = simulates(learn) ? `trace nodes ${learn.simulations}` : `trace depth ${depth}`;
    const options = { Algorithm: learn.algorithm };
    try {
      return { ...(await search(this.#app.searcher, setup, { limits, options, signal })), depth };
    } catch (error) {
      if (!(error instanceof Refusal) || simulates(learn) || depth === 1) throw error;
      return this.#search(setup, depth - 1, signal);
    }
  }

  /** @param {string} message */
  #showRefusal(message) {
    this.#canvas.clear();
    this.#stepper.show(0, 0);
    for (const part of [this.#phases, this.#figures, this.#place, this.#legend, this.#counter])
      fill(part);
    fill(this.#sentence, html("span", { class: "error" }, message));
  }

  /** @param {number} steps */
  step(steps) {
    this.#setPlaying(false);
    this.#goTo(this.#app.state.learn.step + steps);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    const { learn } = this.#app.state;
    const isAtEnd = () => learn.step + 1 >= (this.#shown?.lesson.steps.length ?? 0);
    const advance = () => {
      this.#goTo(learn.step + 1);
      if (isAtEnd()) this.#setPlaying(false);
    };
    clearInterval(this.#timer);
    if (isPlaying && isAtEnd()) this.#goTo(0);
    this.#timer = isPlaying ? setInterval(advance, PACES[this.#speed.selectedIndex]) : 0;
    const label = say(isPlaying ? "pause" : "playSteps");
    set(fill(this.#player, icon(isPlaying ? "pause" : "play")), {
      "aria-label": label,
      title: label,
    });
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    if (!this.#shown) return;
    const [{ lesson, root }, { state }] = [this.#shown, this.#app];
    const last = lesson.steps.length - 1;
    const index = (state.learn.step = Math.max(0, Math.min(wanted, last)));
    const step = lesson.steps[index];
    remember(state);
    this.#canvas.show(lesson, index);
    this.#stepper.show(index, last);
    Object.assign(this.#slider, { max: last, value: index });
    fill(this.#counter, `${index} / ${last}`);
    fill(this.#sentence, step.sentence);
    fill(this.#legend, lesson.legend);
    fill(
      this.#phases,
      ...lesson.phases.map((name, phase) =>
        html("li", { "aria-current": phase === step.phase && "step" }, name),
      ),
    );
    this.#showFigures(step.figures?.());
    this.#app.attempt(this.#showPlace(root, step));
  }

  /** @param {Figures} [figures] */
  #showFigures(figures) {
    this.#figures.hidden = !figures?.rows.length;
    if (!figures) return;
    const head = html(
      "tr",
      {},
      ...figures.head.map((title) => html("th", { scope: "col" }, title)),
    );
    const rows = figures.rows.map((cells, index) =>
      html(
        "tr",
        { "aria-current": index === figures.chosen && "true" },
        ...cells.map((cell) => html("td", {}, cell)),
      ),
    );
    fill(this.#figures, html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)));
    this.#figures.scrollTop =
      (rows[figures.chosen]?.offsetTop ?? 0) - this.#figures.clientHeight / 2;
  }

  /**
   * Shows the position that a step is about.
   * @param {Position} root
   * @param {LessonStep} step
   * @returns {Promise<void>}
   */
  async #showPlace(root, step) {
    const path = pathTo(step.node).slice(1);
    const moves = [...path.map(({ move }) => move), ...(step.rollout ?? [])];
    const position = await this.#app.referee.look(after(root.setup, moves));
    if (this.#shown?.lesson.steps[this.#app.state.learn.step] !== step) return;
    this.#showBoard(position);
    const names = path.map(({ name }) => name).join(" ");
    fill(
      this.#place,
      step.rollout?.length
        ? say("afterRollout", names, step.rollout.length)
        : names
          ? say("after", names)
          : say("atRoot"),
    );
  }

  /** @param {Position} position */
  #showBoard(position) {
    this.#board.element.hidden = position.description.look === "tree";
    this.#board.show(position, false, false);
    this.#board.element.style.setProperty("--ratio", String(this.#board.ratio));
  }
}
