// Learn: a real search, one step at a time.

import { Board } from "../board/board.js";
import { button, fill, html, set } from "../dom.js";
import { Refusal } from "../engine.js";
import { icon, iconButton } from "../icons.js";
import { say } from "../language.js";
import { after, setupOf } from "../referee.js";
import { remember } from "../state.js";
import { stepper } from "../widgets/moves.js";
import { TreeCanvas } from "./canvas.js";
import { convergence } from "./convergence.js";
import { USUAL_EXERCISE, gameOf, simulates } from "./exercise.js";
import { table } from "./figures.js";
import { handoutDialog } from "./handouts.js";
import { leavesOf, pathTo } from "./lesson.js";
import { linkTo } from "./link.js";
import { Practice } from "./practice.js";
import { pseudocode } from "./pseudocode.js";
import { Settings } from "./settings.js";
import { Tracer } from "./tracing.js";

/** @import { App } from "../app.js" */
/** @import { Position } from "../referee.js" */
/** @import { Figures, Lesson, LessonStep, TreeNode } from "./lesson.js" */

/** @typedef {{ lesson: Lesson, root: Position }} Shown */

/** The milliseconds for a step, at each speed. */
const PACES = [1600, 400, 60];
/** The milliseconds after which the last lesson gives way to a word that the next is coming. */
const PATIENCE = 700;
/** The margin of a small board, whose labels must still be readable. */
const MARGIN = 0.11;

export class LearnScreen {
  #app;
  #settings;
  /** @type {Shown | null} */
  #shown = null;
  /**
   * What was asked for while the search was being traced. Leaving a field by a click starts one.
   * @type {((shown: Shown) => void) | null}
   */
  #pending = null;
  #timer = 0;
  #canvas = new TreeCanvas({
    // The page remembers it when it is left.
    arrange: (outlook) => this.#shown && (this.#app.state.learn.outlook = outlook),
    edit: (leaf) =>
      this.#when(({ lesson }) =>
        this.#settings.editLeaf(leavesOf(lesson.nodes[0]).indexOf(leaf), leaf.face.value),
      ),
  });
  #practice = new Practice(() => this.#when((shown) => this.#answer(shown)));
  #board = new Board(undefined, MARGIN);
  #sentence = html("p", { class: "sentence", role: "status" });
  #phases = html("ol", { class: "phases" });
  #legend = html("p", { class: "note" });
  #code = html("div", {
    class: "listing-code",
    tabindex: 0,
    role: "group",
    "aria-label": say("pseudocode"),
  });
  #curve = html("div");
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
  #player = iconButton("play", say("playSteps"), () =>
    this.#when(() => this.#setPlaying(!this.#timer)),
  );
  #practise = button(() => this.#when(() => this.#togglePractice()), {}, say("practise"));

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#settings = new Settings(app);
    this.#slider.addEventListener("input", () =>
      this.step(this.#slider.valueAsNumber - app.state.learn.step),
    );
    this.#speed.addEventListener("change", () => {
      app.state.learn.speed = this.#speed.selectedIndex;
      this.#setPlaying(this.#timer !== 0);
    });
    const buttons = html(
      "div",
      { class: "row" },
      ...this.#stepper.buttons.toSpliced(2, 0, this.#player),
    );
    const takeAway = button(
      () => this.#when((shown) => this.#takeAway(shown)),
      {},
      say("takeAway"),
    );
    const transport = html(
      "div",
      { class: "row transport" },
      buttons,
      this.#speed,
      this.#slider,
      this.#counter,
      this.#practise,
      takeAway,
    );
    const telling = html(
      "div",
      { class: "telling" },
      this.#phases,
      this.#sentence,
      this.#practice.element,
      transport,
    );
    const stage = html("section", { class: "stage" }, this.#canvas.element, telling);
    const parts = [
      this.#code,
      this.#curve,
      this.#figures,
      this.#board.element,
      this.#place,
      this.#legend,
    ];
    const here = html("section", { class: "card here" }, ...parts);
    this.element = html(
      "div",
      { class: "screen learn" },
      stage,
      html("div", { class: "beside" }, this.#settings.element, here),
    );
  }

  /** @param {(shown: Shown) => void} action which waits for the lesson, if that is on its way */
  #when(action) {
    if (this.#shown) action(this.#shown);
    else this.#pending = action;
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async show(position, signal) {
    const [{ referee, searcher }, { learn }] = [this.#app, this.#app.state];
    signal.addEventListener("abort", () => {
      this.#setPlaying(false);
      this.#shown = this.#pending = null;
    });
    this.#settings.show(learn.isTyped || position.description.look === "tree");
    this.#speed.selectedIndex = learn.speed;
    this.element.ariaBusy = "true";
    const timer = setTimeout(() => signal.aborted || this.#showInstead(say("searching")), PATIENCE);
    try {
      const root = learn.isTyped ? await referee.look(setupOf({ Game: gameOf(learn) })) : position;
      signal.throwIfAborted();
      // The engine also takes words, such as `random(3,2)`. The field gets the tree that they stand for.
      if (learn.isTyped && /[a-z]/i.test(learn.tree))
        return this.#app.update(() => (learn.tree = root.view.diagram[0]));
      this.#showBoard(this.#board, root);
      const { lesson, remark } = await new Tracer(searcher, learn, signal).trace(root);
      signal.throwIfAborted();
      fill(this.#settings.remark, remark);
      this.#begin({ lesson, root });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      signal.throwIfAborted();
      this.#pending = null;
      this.#showInstead(html("span", { class: "error" }, this.#settings.markFlaw(error)));
    } finally {
      clearTimeout(timer);
    }
    this.element.ariaBusy = "false";
  }

  /** @param {Shown} shown */
  #begin(shown) {
    const { learn } = this.#app.state;
    const terms = simulates(learn)
      ? [learn.simulations, learn.seed, learn.exploration]
      : [learn.depth, learn.isReversed];
    const subject = JSON.stringify([shown.root.setup, learn.algorithm, terms]);
    if (learn.subject && learn.subject !== subject) {
      // One who changes a run that has ended wants to see what that does to its end.
      const staysAtEnd =
        learn.step > 0 && this.#slider.max === String(learn.step) && !learn.isPractice;
      const isAlike = JSON.parse(learn.subject)[1] === learn.algorithm;
      Object.assign(learn, {
        step: staysAtEnd && isAlike ? Infinity : 0,
        outlook: USUAL_EXERCISE.outlook,
      });
      this.#practice.begin();
    }
    learn.subject = subject;
    this.#canvas.restore(learn.outlook);
    this.#shown = shown;
    this.#goTo(learn.step);
    this.#pending?.(shown);
    this.#pending = null;
  }

  /** @param {Node | string} message which stands in place of a lesson */
  #showInstead(message) {
    this.#canvas.clear();
    this.#stepper.show(0, 0);
    this.#practice.show();
    const parts = [
      this.#phases,
      this.#code,
      this.#curve,
      this.#figures,
      this.#place,
      this.#legend,
      this.#counter,
    ];
    for (const part of [...parts, this.#settings.remark]) fill(part);
    fill(this.#sentence, message);
  }

  /** @param {number} steps */
  step(steps) {
    this.#when(() => {
      this.#setPlaying(false);
      this.#goTo(this.#app.state.learn.step + steps, steps < 0);
    });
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
    if (isPlaying) {
      learn.isPractice = false;
      this.#goTo(isAtEnd() ? 0 : learn.step);
    }
    this.#timer = isPlaying ? setInterval(advance, PACES[learn.speed]) : 0;
    const label = say(isPlaying ? "pause" : "playSteps");
    // A new picture under a pointer that is down would lose its click.
    if (label === this.#player.ariaLabel) return;
    set(fill(this.#player, icon(isPlaying ? "pause" : "play")), {
      "aria-label": label,
      title: label,
    });
  }

  #togglePractice() {
    const { learn } = this.#app.state;
    const isLeft = this.#shown?.lesson.steps.slice(learn.step + 1).some((it) => it.question);
    this.#setPlaying(false);
    this.#practice.begin();
    learn.isPractice = !learn.isPractice;
    this.#goTo(learn.isPractice && !isLeft ? 0 : learn.step);
  }

  /** @param {Shown} shown whose present question has been answered, or given up */
  #answer({ lesson }) {
    const answered = this.#app.state.learn.step + 1;
    this.#goTo(answered);
    this.#sentence.prepend(html("span", { class: "past" }, `${lesson.steps[answered].sentence} `));
  }

  /**
   * In practice it stops only before a question, or at the end.
   * @param {number} wanted
   * @param {boolean} isBack
   */
  #goTo(wanted, isBack = false) {
    if (!this.#shown) return;
    const [{ lesson, root }, { state }] = [this.#shown, this.#app];
    const [{ learn }, { steps }, last] = [state, lesson, lesson.steps.length - 1];
    const stops = [...steps.keys()].filter(
      (it) => !learn.isPractice || it === last || steps[it + 1].question,
    );
    const index =
      (isBack
        ? (stops.findLast((it) => it <= wanted) ?? stops[0])
        : stops.find((it) => it >= wanted)) ?? last;
    const next = learn.isPractice ? steps[index + 1] : undefined;
    const { sentence, lines, phase, node } = next ?? steps[index];
    const current = next?.question?.at ?? node;
    learn.step = index;
    remember(state);

    this.#canvas.show(lesson, index, {
      current,
      isEditable: learn.isTyped,
      isPractice: learn.isPractice,
    });
    this.#stepper.show(index - stops[0], last - stops[0]);
    Object.assign(this.#slider, { max: last, value: index });
    fill(this.#counter, `${index} / ${last}`);
    fill(this.#sentence, next?.question?.prompt ?? sentence);
    fill(this.#legend, lesson.legend);
    fill(
      this.#phases,
      ...lesson.phases.map((name, it) =>
        html("li", { "aria-current": it === phase && "step" }, name),
      ),
    );
    fill(this.#code, pseudocode(learn.algorithm, lines));
    const estimates = next ? undefined : steps[index].estimates?.();
    fill(this.#curve, estimates && convergence(estimates));
    this.#practise.ariaPressed = String(learn.isPractice);
    this.#practice.element.hidden = !learn.isPractice;
    this.#practice.show(next?.question);
    this.#showFigures((next ? next.question?.figures : steps[index].figures)?.());
    this.#app.attempt(this.#showPlace(root, steps[index], current));
  }

  /** @param {Figures} [figures] */
  #showFigures(figures) {
    this.#figures.hidden = !figures?.rows.length;
    if (!figures) return;
    const row = fill(this.#figures, table(figures)).querySelectorAll("tr")[figures.chosen + 1];
    this.#figures.scrollTop = (row?.offsetTop ?? 0) - this.#figures.clientHeight / 2;
  }

  /**
   * Shows the position that a step is about.
   * @param {Position} root
   * @param {LessonStep} step
   * @param {TreeNode} node
   * @returns {Promise<void>}
   */
  async #showPlace(root, step, node) {
    const [path, rollout] = [pathTo(node).slice(1), (node === step.node && step.rollout) || []];
    const position = await this.#app.referee.look(
      after(root.setup, [...path.map(({ move }) => move), ...rollout]),
    );
    if (this.#shown?.lesson.steps[this.#app.state.learn.step] !== step) return;
    this.#showBoard(this.#board, position);
    const names = path.map(({ name }) => name).join(" ");
    const place =
      rollout.length > 0
        ? say("afterRollout", names, rollout.length)
        : names
          ? say("after", names)
          : say("atRoot");
    fill(this.#place, !this.#board.element.hidden && place);
  }

  /**
   * @param {Board} board
   * @param {Position} position
   */
  #showBoard(board, position) {
    board.element.hidden = position.description.look === "tree";
    board.show(position, false, false);
    board.element.style.setProperty("--ratio", String(board.ratio));
  }

  /** @param {Shown} shown */
  #takeAway({ lesson, root }) {
    const [board, { learn: exercise }] = [new Board(undefined, MARGIN), this.#app.state];
    this.#setPlaying(false);
    this.#showBoard(board, root);
    handoutDialog({
      lesson,
      exercise,
      folds: this.#canvas.folds,
      link: linkTo(exercise, root.setup),
      board: board.element,
    });
  }
}
