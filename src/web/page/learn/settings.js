// The choice of what Learn searches, and how.

import { field, html, radios, select } from "../dom.js";
import { called, say } from "../language.js";

/** @import { App } from "../app.js" */
/** @import { Course } from "../state.js" */

const ALGORITHMS = ["minimax", "alphabeta-plain", "montecarlo", "mcts"];
const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const SIMULATIONS = [10, 30, 100, 300, 1000];

/**
 * @param {Course} course
 * @returns {boolean}
 */
export function simulates({ algorithm }) {
  return ALGORITHMS.indexOf(algorithm) >= 2;
}

/**
 * @param {App} app
 * @returns {{ element: HTMLElement, show: (isTree: boolean) => void }}
 */
export function settingsCard(app) {
  const { course } = app.state;
  const change = (/** @type {Partial<Course>} */ changes) =>
    app.update((state) => Object.assign(state.course, changes));
  /** @type {(numbers: number[], name: "depth" | "simulations") => HTMLElement} */
  const amount = (numbers, name) => {
    const menu = select(
      numbers.map((it) => [String(it), String(it)]),
      String(course[name]),
    );
    menu.addEventListener("change", () => change({ [name]: Number(menu.value) }));
    return field(say(name), menu);
  };
  const [depth, simulations] = [amount(DEPTHS, "depth"), amount(SIMULATIONS, "simulations")];
  const names = ALGORITHMS.map((name) => /** @type {[string, string]} */ ([name, called(name)]));
  const algorithm = radios(say("algorithm"), names, course.algorithm, (chosen) =>
    change({ algorithm: chosen }),
  );
  const source = select(
    [
      ["board", say("theBoard")],
      ["tree", say("typedTree")],
    ],
    course.isTyped ? "tree" : "board",
  );
  source.addEventListener("change", () => change({ isTyped: source.value === "tree" }));
  const tree = html("input", { value: course.tree, spellcheck: "false", class: "code" });
  tree.addEventListener("change", () => change({ tree: tree.value.replace(/\s/g, " ") }));
  const treeField = field(say("tree"), tree);
  const amounts = html(
    "div",
    { class: "fields" },
    field(say("searchOn"), source),
    depth,
    simulations,
  );
  return {
    element: html("section", { class: "card stack settings" }, algorithm, amounts, treeField),
    show(isTree) {
      const { course } = app.state;
      simulations.hidden = !simulates(course);
      depth.hidden = simulates(course) || isTree;
      treeField.hidden = !course.isTyped;
    },
  };
}
