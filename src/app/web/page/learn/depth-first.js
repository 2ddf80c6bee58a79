// The steps of minimax and of plain alpha-beta, from the nodes that the engine entered.

import { say } from "../language.js";
import { moveName } from "../widgets/moves.js";
import { Lesson, inWords } from "./lesson.js";

/** @import { TracedNode, TracedValue } from "../messages.js" */
/** @import { Face, LessonStep, TreeNode } from "./lesson.js" */

/** Above every estimate. */
const WON = 1e6;

/**
 * A value on one scale, where a quicker win is higher.
 * @param {TracedValue} worth
 * @returns {number}
 */
function scale(worth) {
  if (typeof worth === "number") return worth;
  return "win" in worth ? WON - worth.win : worth.loss - WON;
}

/**
 * @param {number} value
 * @returns {string}
 */
function text(value) {
  const size = Math.abs(value);
  if (size < Infinity && size > WON / 2) return say(value > 0 ? "W" : "L", WON - size);
  return (value < 0 ? "−" : "") + (size === Infinity ? "∞" : size);
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]} it and all below it
 */
function subtree(node) {
  return [node, ...node.children.flatMap(subtree)];
}

class Narrator {
  lesson = new Lesson();
  #traced;
  #isTyped;

  /**
   * @param {TracedNode[]} traced in the order that they were entered
   * @param {boolean} isTyped whether the leaves are known beforehand
   */
  constructor(traced, isTyped) {
    this.#traced = traced;
    this.#isTyped = isTyped;
    /** @type {TreeNode[]} */
    const path = [];
    for (const [index, { ply, move, name, max, over, value, pruned }] of traced.entries()) {
      const isLeaf = over || (!pruned && (traced[index + 1]?.ply ?? 0) <= ply);
      const isGiven = isTyped && over && value !== null;
      /** @type {Partial<Face>} */
      const face = { state: "waiting", value: isGiven ? text(scale(value)) : "" };
      path[ply] = this.lesson.add(
        path[ply - 1] ?? null,
        { move, name: moveName(name) },
        isLeaf ? "round" : max ? "max" : "min",
        face,
      );
    }
  }

  /**
   * @param {TreeNode} node
   * @param {string} sentence
   * @param {LessonStep["changes"]} changes
   */
  tell(node, sentence, ...changes) {
    this.lesson.steps.push({ node, sentence, changes });
  }

  /**
   * @param {TreeNode} node
   * @returns {number}
   */
  value(node) {
    return scale(this.#traced[node.id].value ?? 0);
  }

  /** @param {TreeNode} node */
  visit(node) {
    const { max, over, window } = this.#traced[node.id];
    const [who, mover] = [node.shape.toUpperCase(), node.parent?.shape.toUpperCase() ?? ""];
    if (node.children.length === 0) {
      const phrase = !over ? "leafEstimated" : this.#isTyped ? "leafGiven" : "leafOver";
      const value = text(this.value(node));
      return this.tell(node, say(phrase, mover, inWords(node.name), value), [
        node,
        { state: "open", value },
      ]);
    }
    const bounds = window && [scale(window[0] ?? -Infinity), scale(window[1] ?? Infinity)];
    const [alpha, beta] = bounds?.map(text) ?? [];
    const sentence = node.parent
      ? say(bounds ? "enterWindow" : "enter", mover, inWords(node.name), who, alpha, beta)
      : say(bounds ? "beginWindow" : max ? "beginMax" : "beginMin", who);
    this.tell(node, sentence, [node, { state: "open", note: bounds ? note(bounds) : "" }]);
    this.#search(node, bounds);
  }

  /**
   * @param {TreeNode} node
   * @param {number[] | null} bounds α and β, which it narrows
   */
  #search(node, bounds) {
    const isMax = node.shape === "max";
    const [who, sign, own] = isMax ? ["MAX", 1, 0] : ["MIN", -1, 1];
    const tried = node.children.filter((child) => !this.#traced[child.id].pruned);
    const entered = bounds && [...bounds];
    /** @type {TreeNode | null} */
    let best = null;
    for (const child of tried) {
      this.visit(child);
      const [value, former] = [this.value(child), best];
      const isBetter = !former || sign * value > sign * this.value(former);
      if (isBetter) best = child;
      const narrows = bounds !== null && sign * value > sign * bounds[own];
      if (narrows) bounds[own] = value;
      const reason = !former
        ? "takesFirst"
        : isBetter
          ? isMax
            ? "takesHigher"
            : "takesLower"
          : "keeps";
      const clause = say(
        reason,
        who,
        text(value),
        inWords(child.name),
        former ? text(this.value(former)) : "",
      );
      const sentence = narrows
        ? say(isMax ? "alphaRises" : "betaFalls", clause, text(value))
        : `${clause}.`;
      const isDone = child === node.children.at(-1);
      const relation = isDone ? this.#relation(node, entered) : isMax ? "≥" : "≤";
      const face = {
        value: relation + text(this.value(best ?? child)),
        note: bounds ? note(bounds) : "",
      };
      /** @type {LessonStep["changes"]} */
      const choice = isBetter
        ? [
            [former ?? child, { isChosen: false }],
            [child, { isChosen: true }],
          ]
        : [];
      this.tell(node, sentence, [node, face], ...choice);
    }
    const cut = node.children.slice(tried.length);
    if (!bounds || cut.length === 0) return;
    const sentence = say(isMax ? "cutByBeta" : "cutByAlpha", ...bounds.map(text), cut.length);
    const changes = cut
      .flatMap(subtree)
      .map((it) => /** @type {[TreeNode, Partial<Face>]} */ ([it, { state: "cut" }]));
    this.lesson.steps.push({ node, sentence, changes });
  }

  /**
   * Where something below it was cut, a value outside the window is only a bound.
   * @param {TreeNode} node
   * @param {number[] | null} window
   * @returns {string}
   */
  #relation(node, window) {
    if (!window || !subtree(node).some(({ id }) => this.#traced[id].pruned)) return "";
    return this.value(node) <= window[0] ? "≤" : this.value(node) >= window[1] ? "≥" : "";
  }
}

/**
 * @param {number[]} bounds
 * @returns {string}
 */
function note([alpha, beta]) {
  return `α ${text(alpha)}\nβ ${text(beta)}`;
}

/**
 * @param {TracedNode[]} traced
 * @param {boolean} isTyped
 * @param {string} max the name of MAX's side
 * @returns {Lesson}
 */
export function depthFirstLesson(traced, isTyped, max) {
  const narrator = new Narrator(traced, isTyped);
  const { lesson } = narrator;
  const [root] = lesson.nodes;
  narrator.visit(root);
  const value = narrator.value(root);
  const best = root.children.find((child) => narrator.value(child) === value)?.name ?? "";
  const visited = traced.filter((node) => !node.pruned).length;
  const cut = lesson.nodes.filter(
    ({ id, parent }) => traced[id].pruned && !traced[parent?.id ?? 0].pruned,
  ).length;
  narrator.tell(
    root,
    say(cut ? "endPruned" : "endWhole", text(value), inWords(best), visited, cut),
  );
  lesson.legend = isTyped
    ? say("levelsLegend")
    : `${say("levelsLegend")} ${say("valuesLegend", max)}`;
  return lesson;
}
