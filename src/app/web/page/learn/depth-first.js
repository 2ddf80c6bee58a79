// The steps of minimax and of plain alpha-beta, from the nodes that the engine entered.

import { say } from "../language.js";
import { moveName } from "../widgets/moves.js";
import { Lesson, inWords } from "./lesson.js";

/** @import { TracedNode, TracedValue } from "../messages.js" */
/** @import { Blank, Face, LessonStep, TreeNode } from "./lesson.js" */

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

/**
 * @typedef {object} Setting
 * @property {"typed" | "solved" | "estimated"} leaves how the search values them
 * @property {number} depth
 * @property {boolean} isReversed whether it goes from right to left
 * @property {string} max the name of MAX's side
 */

/** @typedef {[number, number]} Bounds α and β */

class Narrator {
  lesson = new Lesson();
  #traced;
  #leaves;

  /**
   * @param {TracedNode[]} traced in the order that they were entered
   * @param {Setting} setting
   */
  constructor(traced, { leaves, isReversed, depth }) {
    this.#traced = traced;
    this.#leaves = leaves;
    /** @type {TreeNode[]} */
    const path = [];
    for (const { ply, move, name, max, over, value } of traced) {
      const isLeaf = over || ply === depth;
      const isGiven = leaves === "typed" && over && value !== null;
      /** @type {Partial<Face>} */
      const face = { state: "waiting", value: isGiven ? text(scale(value)) : "" };
      const shape = isLeaf ? "round" : max ? "max" : "min";
      path[ply] = this.lesson.add(
        path[ply - 1] ?? null,
        { move, name: moveName(name) },
        shape,
        face,
      );
      path[ply].isGiven = isGiven;
    }
    // The picture has the moves in their own order, as the engine gives those that it has pruned.
    for (const node of isReversed ? this.lesson.nodes : []) {
      node.children = [...this.#pruned(node), ...this.#tried(node).reverse()];
    }
  }

  /**
   * @param {TreeNode} node
   * @returns {TreeNode[]} in the order of the search
   */
  #tried({ children }) {
    return children.filter(({ id }) => !this.#traced[id].pruned).sort((a, b) => a.id - b.id);
  }

  /**
   * @param {TreeNode} node
   * @returns {TreeNode[]}
   */
  #pruned({ children }) {
    return children.filter(({ id }) => this.#traced[id].pruned);
  }

  /**
   * @param {TreeNode} node
   * @returns {number}
   */
  #value(node) {
    return scale(this.#traced[node.id].value ?? 0);
  }

  /** @param {TreeNode} node */
  visit(node) {
    const { over, window } = this.#traced[node.id];
    const [who, mover, name] = [sideOf(node), sideOf(node.parent), inWords(node.name)];
    const { steps } = this.lesson;
    if (node.children.length === 0) {
      const kinds = /** @type {const} */ ({
        typed: "leafGiven",
        solved: "leafSolved",
        estimated: "leafEstimated",
      });
      const phrase = over && this.#leaves !== "typed" ? "leafOver" : kinds[this.#leaves];
      const value = text(this.#value(node));
      const sentence = say(phrase, mover, name, value);
      return void steps.push({
        node,
        sentence,
        lines: ["leaf"],
        changes: [[node, { state: "open", value }]],
      });
    }
    /** @type {Bounds | null} */
    const bounds = window && [scale(window[0] ?? -Infinity), scale(window[1] ?? Infinity)];
    const [alpha, beta] = bounds?.map(text) ?? [];
    const sentence = node.parent
      ? say(bounds ? "enterWindow" : "enter", mover, name, who, alpha, beta)
      : say(bounds ? "beginWindow" : who === "MAX" ? "beginMax" : "beginMin", who);
    const blanks = ["α", "β"].map((label, end) => ({
      label,
      right: [[alpha, beta][end]],
      why: () => say("whyInherited", label, [alpha, beta][end]),
    }));
    steps.push({
      node,
      sentence,
      lines: node.parent ? ["child", "enter"] : ["enter", "start"],
      changes: [[node, { state: "open", note: bounds ? note(bounds) : "" }]],
      question:
        bounds && node.parent ? { prompt: say("askWindow", mover, name), blanks } : undefined,
    });
    this.#search(node, bounds);
  }

  /**
   * @param {TreeNode} node
   * @param {Bounds | null} bounds which it narrows
   */
  #search(node, bounds) {
    const isMax = node.shape === "max";
    const [who, sign, own] = isMax ? ["MAX", 1, 0] : ["MIN", -1, 1];
    const [tried, cut, entered] = [this.#tried(node), this.#pruned(node), bounds && [...bounds]];
    /** @type {TreeNode | null} */
    let best = null;
    for (const [turn, child] of tried.entries()) {
      this.visit(child);
      const [value, former] = [this.#value(child), best];
      const old = former ? this.#value(former) : -sign * Infinity;
      const isBetter = sign * value > sign * old;
      if (isBetter) best = child;
      const [now, before] = [isBetter ? value : old, bounds && [...bounds]];
      const narrows = bounds !== null && sign * value > sign * bounds[own];
      if (narrows) bounds[own] = value;

      const reason = !former
        ? "takesFirst"
        : !isBetter
          ? "keeps"
          : isMax
            ? "takesHigher"
            : "takesLower";
      const clauses = [say(reason, who, text(value), inWords(child.name), text(old))];
      if (narrows) clauses.push(say(isMax ? "alphaRises" : "betaFalls", text(value)));
      const isDone = turn === node.children.length - 1;
      const relation = isDone ? this.#relation(node, entered) : isMax ? "≥" : "≤";
      /** @type {LessonStep["changes"]} */
      const changes = [[node, { value: relation + text(now), note: bounds ? note(bounds) : "" }]];
      if (isBetter)
        changes.push([former ?? child, { isChosen: false }], [child, { isChosen: true }]);

      const why = () =>
        say(!former ? "whyFirst" : isMax ? "whyMax" : "whyMin", text(old), text(value), text(now));
      /** @type {Blank[]} */
      const blanks = [{ label: say("value"), right: [text(now)], why }];
      if (bounds && before)
        blanks.push(
          ...windowBlanks(isMax, before, bounds, now),
          ...(isDone ? [] : [cutBlank(bounds)]),
        );
      const question = { prompt: say("askBackup", who, inWords(child.name), text(value)), blanks };
      this.lesson.steps.push({
        node,
        sentence: clauses.join(" "),
        lines: [node.shape],
        changes,
        question,
      });
    }
    if (!bounds || cut.length === 0) return;
    const sentence = say(isMax ? "cutByBeta" : "cutByAlpha", ...bounds.map(text), cut.length);
    const changes = cut
      .flatMap(subtree)
      .map((it) => /** @type {[TreeNode, Partial<Face>]} */ ([it, { state: "cut" }]));
    this.lesson.steps.push({ node, sentence, lines: ["cut"], changes });
  }

  /**
   * Where something below it was cut, a value outside the window is only a bound.
   * @param {TreeNode} node
   * @param {number[] | null} window
   * @returns {string}
   */
  #relation(node, window) {
    if (!window || !subtree(node).some(({ id }) => this.#traced[id].pruned)) return "";
    return this.#value(node) <= window[0] ? "≤" : this.#value(node) >= window[1] ? "≥" : "";
  }

  conclude() {
    const { nodes, steps } = this.lesson;
    const [root, value] = [nodes[0], this.#value(nodes[0])];
    const best = this.#tried(root).find((child) => this.#value(child) === value)?.name ?? "";
    const visited = this.#traced.filter((node) => !node.pruned).length;
    const cut = nodes
      .filter(({ id }) => !this.#traced[id].pruned)
      .flatMap((it) => this.#pruned(it)).length;
    const results = [say("aLossForMax"), say("aDraw"), say("aWinForMax")];
    const worth =
      this.#leaves === "solved"
        ? say("valueMeaning", text(value), results[value + 1])
        : text(value);
    const sentence = say(cut ? "endPruned" : "endWhole", worth, inWords(best), visited, cut);
    steps.push({ node: root, sentence, lines: ["end"], changes: [] });
  }
}

/**
 * @param {TreeNode | null} node
 * @returns {string} MAX or MIN
 */
function sideOf(node) {
  return node?.shape.toUpperCase() ?? "";
}

/**
 * @param {number[]} bounds
 * @returns {string}
 */
function note([alpha, beta]) {
  return `α ${text(alpha)}\nβ ${text(beta)}`;
}

/**
 * @param {boolean} isMax
 * @param {number[]} before α and β, before a child has given the node this `value`
 * @param {Bounds} after
 * @param {number} value
 * @returns {Blank[]}
 */
function windowBlanks(isMax, before, after, value) {
  return ["α", "β"].map((label, end) => {
    const [old, now] = [text(before[end]), text(after[end])];
    const isOwn = isMax === (end === 0);
    const why = () =>
      isOwn
        ? say(isMax ? "whyAlpha" : "whyBeta", old, text(value), now)
        : say("whyUnchanged", isMax ? "MAX" : "MIN", label, now);
    return { label, right: [now], why };
  });
}

/**
 * @param {Bounds} bounds
 * @returns {Blank}
 */
function cutBlank([alpha, beta]) {
  const choices = [say("goOn"), say("cutThem")];
  const why = () => say(alpha >= beta ? "whyCut" : "whyNoCut", text(alpha), text(beta));
  return { label: say("remainingMoves"), choices, right: [choices[Number(alpha >= beta)]], why };
}

/**
 * @param {TracedNode[]} traced
 * @param {Setting} setting
 * @returns {Lesson}
 */
export function depthFirstLesson(traced, setting) {
  const narrator = new Narrator(traced, setting);
  const { lesson } = narrator;
  narrator.visit(lesson.nodes[0]);
  narrator.conclude();
  const values = /** @type {const} */ ({
    typed: "leavesLegend",
    solved: "resultsLegend",
    estimated: "valuesLegend",
  });
  lesson.legend = `${say("levelsLegend")} ${say(values[setting.leaves], setting.max)}`;
  lesson.isLaidOut = true;
  lesson.isTyped = setting.leaves === "typed";
  return lesson;
}
