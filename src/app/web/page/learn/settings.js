// The choice of what Learn searches, and how.

import { field, html, radios, select } from "../dom.js";
import { called, say } from "../language.js";

/** @import { App } from "../app.js" */
/** @import { LearnSettings } from "../state.js" */

const WALKS = ["minimax", "alphabeta-plain"];
const ALGORITHMS = [...WALKS, "montecarlo", "mcts"];
const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const SIMULATIONS = [10, 30, 100, 300, 1000];

/**
 * @param {LearnSettings} learn
 * @returns {boolean}
 */
export function simulates({ algorithm }) {
  return !WALKS.includes(algorithm);
}

/**
 * @param {App} app
 * @returns {{ element: HTMLElement, remark: HTMLElement, show: (isTree: boolean) => void }}
 */
export function settingsCard(app) {
  const change = (/** @type {Partial<LearnSettings>} */ changes) =>
    app.update((state) => Object.assign(state.learn, changes));
  const menu = (/** @type {number[]} */ numbers) =>
    select(
      numbers.map((it) => [String(it), String(it)]),
      "",
    );
  const [depth, simulations] = [menu(DEPTHS), menu(SIMULATIONS)];
  const algorithm = radios(
    say("algorithm"),
    ALGORITHMS.map((name) => [name, called(name)]),
    "",
    (chosen) => change({ algorithm: chosen }),
  );
  const source = select(
    [
      ["board", say("theBoard")],
      ["tree", say("typedTree")],
    ],
    "",
  );
  const tree = html("input", { spellcheck: "false", class: "code" });
  depth.addEventListener("change", () => change({ depth: Number(depth.value) }));
  simulations.addEventListener("change", () => change({ simulations: Number(simulations.value) }));
  source.addEventListener("change", () => change({ isTyped: source.value === "tree" }));
  tree.addEventListener("change", () => change({ tree: tree.value.replace(/\s/g, " ") }));

  const fields = {
    depth: field(say("depth"), depth),
    simulations: field(say("simulations"), simulations),
    tree: field(say("tree"), tree),
  };
  const amounts = html(
    "div",
    { class: "fields" },
    field(say("searchOn"), source),
    fields.depth,
    fields.simulations,
  );
  const remark = html("p", { class: "note", role: "status" });
  return {
    element: html(
      "section",
      { class: "card stack settings" },
      algorithm,
      amounts,
      fields.tree,
      remark,
    ),
    remark,
    show(isTree) {
      const { learn } = app.state;
      for (const radio of algorithm.querySelectorAll("input"))
        radio.checked = radio.value === learn.algorithm;
      source.value = learn.isTyped ? "tree" : "board";
      depth.value = String(learn.depth);
      simulations.value = String(learn.simulations);
      tree.value = learn.tree;
      fields.simulations.hidden = !simulates(learn);
      fields.depth.hidden = simulates(learn) || isTree;
      fields.tree.hidden = !learn.isTyped;
      remark.textContent = "";
    },
  };
}
