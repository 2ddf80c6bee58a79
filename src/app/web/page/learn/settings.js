// The choice of what Learn searches, and how.

import { button, field, fill, html, radios, select } from "../dom.js";
import { called, say } from "../language.js";
import { setupOf } from "../referee.js";
import { Dialog } from "../widgets/dialog.js";
import {
  ALGORITHMS,
  MOST_DEPTH,
  MOST_EXPLORATION,
  SIMULATIONS,
  gameOf,
  readTree,
  simulates,
  simulationsOf,
  sortedGame,
  withLeaf,
} from "./exercise.js";

/** @import { App } from "../app.js" */
/** @import { Refusal } from "../engine.js" */
/** @import { Exercise } from "./exercise.js" */

const LARGEST_LEAF = 10_000;

/**
 * @param {number[]} numbers
 * @param {number} chosen
 * @returns {HTMLSelectElement}
 */
function menu(numbers, chosen = 0) {
  return select(
    numbers.map((it) => [String(it), String(it)]),
    String(chosen),
  );
}

/** @returns {number} */
function newSeed() {
  return Math.floor(Math.random() * 1e6);
}

export class Settings {
  remark = html("p", { class: "note", role: "status" });
  #app;
  #algorithm = radios(
    say("algorithm"),
    ALGORITHMS.map((name) => [name, called(name)]),
    "",
    (algorithm) => this.#change({ algorithm }),
  );
  #tree = html("input", { spellcheck: "false", class: "code" });
  #flaw = html("p", { class: "flaw", hidden: true });
  #weight = html("input", { type: "range", min: 0, max: MOST_EXPLORATION, step: 1 });
  #controls = {
    source: select(
      [
        ["false", say("theBoard")],
        ["true", say("typedTree")],
      ],
      "",
    ),
    depth: menu(Array.from({ length: MOST_DEPTH }, (_, index) => index + 1)),
    simulations: menu(SIMULATIONS),
    root: select(
      [
        ["false", "MAX"],
        ["true", "MIN"],
      ],
      "",
    ),
    order: select(
      [
        ["false", called("left-to-right")],
        ["true", called("right-to-left")],
      ],
      "",
    ),
  };
  #fields = {
    depth: field(say("depth"), this.#controls.depth),
    simulations: field(say("simulations"), this.#controls.simulations),
    order: field(say("moveOrder"), this.#controls.order),
    root: field(say("atTheRoot"), this.#controls.root),
    weight: field("", this.#weight),
    again: button(() => this.#change({ seed: newSeed() }), {}, say("runAgain")),
    tree: html(
      "div",
      { class: "stack typed" },
      field(say("tree"), this.#tree),
      this.#flaw,
      html(
        "div",
        { class: "row actions" },
        button(() => this.#drawAtRandom(), {}, say("randomTree")),
        button(() => this.#sort(true), {}, say("bestOrder")),
        button(() => this.#sort(false), {}, say("worstOrder")),
      ),
    ),
  };

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const [{ source, depth, simulations, root, order }, fields] = [this.#controls, this.#fields];
    /** @type {[HTMLSelectElement | HTMLInputElement, keyof Exercise][]} */
    const bound = [
      [source, "isTyped"],
      [depth, "depth"],
      [simulations, "simulations"],
      [root, "isMinFirst"],
      [order, "isReversed"],
      [this.#weight, "exploration"],
    ];
    for (const [control, name] of bound) {
      control.addEventListener("change", () => this.#change({ [name]: JSON.parse(control.value) }));
    }
    this.#weight.addEventListener("input", () => this.#nameWeight());
    this.#tree.addEventListener("change", () => this.#change(readTree(this.#tree.value)));
    const amounts = [
      field(say("searchOn"), source),
      fields.depth,
      fields.simulations,
      fields.order,
      fields.root,
      fields.weight,
      fields.again,
    ];
    this.element = html(
      "section",
      { class: "card stack settings" },
      this.#algorithm,
      html("div", { class: "fields" }, ...amounts),
      fields.tree,
      this.remark,
    );
  }

  /** @param {Partial<Exercise>} changes */
  #change(changes) {
    this.#app.update((state) => Object.assign(state.learn, changes));
  }

  #nameWeight() {
    fill(this.#fields.weight.children[0], say("exploration", this.#weight.valueAsNumber / 100));
  }

  /** @param {boolean} isTree whether the search is of a typed tree, here or on the board */
  show(isTree) {
    const [{ learn }, controls, fields] = [this.#app.state, this.#controls, this.#fields];
    for (const radio of this.#algorithm.querySelectorAll("input"))
      radio.checked = radio.value === learn.algorithm;
    controls.source.value = String(learn.isTyped);
    controls.depth.value = String(learn.depth);
    controls.simulations.value = String(simulationsOf(learn));
    controls.root.value = String(learn.isMinFirst);
    controls.order.value = String(learn.isReversed);
    this.#weight.value = String(learn.exploration);
    this.#nameWeight();
    this.#tree.value = learn.tree;
    fields.simulations.hidden = fields.again.hidden = !simulates(learn);
    fields.weight.hidden = !["uct", "mcts"].includes(learn.algorithm);
    fields.order.hidden = simulates(learn);
    fields.depth.hidden = simulates(learn) || isTree;
    fields.tree.hidden = fields.root.hidden = !learn.isTyped;
    this.#flaw.hidden = true;
    this.#tree.ariaInvalid = "false";
  }

  /**
   * Marks the place that the engine has refused in the typed tree.
   * @param {Refusal} refusal
   * @returns {string} what is to be said of it, with the place as it is in the field
   */
  markFlaw({ original, message }) {
    const [{ learn }, found] = [this.#app.state, /: at character (\d+) of the tree/.exec(original)];
    if (!found) return message;
    const place = Number(found[1]) - 1 - (gameOf(learn, "").length - "tree:".length);
    const symbols = [...learn.tree, " "];
    /** @type {(start: number, end: number) => string} */
    const part = (start, end) => symbols.slice(Math.max(start, 0), end).join("");
    fill(
      this.#flaw,
      part(place - 16, place),
      html("mark", {}, symbols[place]),
      part(place + 1, place + 13),
    );
    this.#flaw.hidden = false;
    this.#tree.ariaInvalid = "true";
    this.#tree.setSelectionRange(part(0, place).length, part(0, place + 1).length);
    return message.slice(message.lastIndexOf(": ") + 2).replace(found[1], String(place + 1));
  }

  /**
   * Puts the tree that the engine makes of `game` into the field.
   * @param {string} game
   * @returns {Promise<void>}
   */
  async #adopt(game) {
    this.#change({ tree: (await this.#app.referee.look(setupOf({ Game: game }))).view.diagram[0] });
  }

  /** @param {boolean} isBest */
  #sort(isBest) {
    this.#app.attempt(this.#adopt(sortedGame(this.#app.state.learn, isBest)));
  }

  #drawAtRandom() {
    const [depth, branching] = [menu([1, 2, 3, 4, 5, 6], 3), menu([2, 3, 4], 2)];
    const fields = html(
      "div",
      { class: "fields" },
      field(say("depth"), depth),
      field(say("branching"), branching),
    );
    ask(say("randomTree"), fields, () =>
      this.#adopt(`tree:random(${depth.value},${branching.value},${newSeed()})`),
    );
  }

  /**
   * @param {number} index of a leaf, from the left
   * @param {string} value
   */
  editLeaf(index, value) {
    const limits = { min: -LARGEST_LEAF, max: LARGEST_LEAF, required: true, autofocus: true };
    const input = html("input", { type: "number", value: value.replace("−", "-"), ...limits });
    const { learn } = this.#app.state;
    ask(say("editLeaf"), field(say("value"), input), async () =>
      this.#change({ tree: withLeaf(learn.tree, index, input.valueAsNumber) }),
    );
    input.select();
  }
}

/**
 * @param {string} title
 * @param {HTMLElement} fields
 * @param {() => Promise<void>} action
 */
function ask(title, fields, action) {
  const dialog = new Dialog(title);
  const form = html(
    "form",
    { class: "stack" },
    fields,
    html("div", { class: "row end" }, html("button", { class: "primary" }, say("done"))),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.attempt(() => action().then(() => dialog.close()));
  });
  fill(dialog.body, form);
  dialog.show();
}
