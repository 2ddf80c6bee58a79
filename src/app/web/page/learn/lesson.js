// A search as a list of steps over a tree.

import { say } from "../language.js";

/**
 * A node, as it looks at some step.
 * @typedef {object} Face
 * @property {"hidden" | "waiting" | "open" | "cut"} state
 * @property {string} value
 * @property {string} note
 * @property {boolean} isChosen whether its parent prefers it
 */

/**
 * @typedef {object} TreeNode
 * @property {number} id
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {string} move
 * @property {string} name
 * @property {"max" | "min" | "round"} shape
 * @property {Face} face before the first step
 * @property {boolean} isGiven whether it is a leaf of a typed tree
 */

/**
 * @typedef {object} LessonStep
 * @property {TreeNode} node where it happens
 * @property {string} sentence what it does, and why
 * @property {[TreeNode, Partial<Face>][]} changes
 * @property {string[]} lines the names of the lines of pseudocode that it runs
 * @property {Question} [question] what a student is asked before it
 * @property {number} [phase] the index of a simulation's phase
 * @property {string[]} [rollout] the random moves from `node`
 * @property {() => Figures} [figures]
 * @property {() => import("./convergence.js").Estimates} [estimates]
 */

/**
 * @typedef {object} Blank one thing that a student fills in
 * @property {string} label
 * @property {string[]} right every right answer, as the picture writes it
 * @property {string[]} [choices]
 * @property {(answer: string) => string} why what is said of a wrong answer
 */

/**
 * @typedef {object} Question
 * @property {string} prompt
 * @property {Blank[]} blanks
 * @property {TreeNode} [at] where it is asked, if the step's own node would give the answer away
 * @property {() => Figures} [figures]
 */

/** @typedef {{ caption?: string, head: string[], rows: string[][], chosen: number }} Figures a table of the children */

/**
 * In a sentence, a move that is named by a number must not pass for a value.
 * @param {string} name
 * @returns {string}
 */
export function inWords(name) {
  return /^\d+$/.test(name) ? say("numbered", name) : name;
}

export class Lesson {
  /** @type {TreeNode[]} the root first, and each by its id */
  nodes = [];
  /** @type {LessonStep[]} */
  steps = [];
  /** @type {string[]} */
  phases = [];
  legend = "";
  /** Whether its nodes are there before the search comes to them. */
  isLaidOut = false;
  /** Whether even its leaves' values are. */
  isTyped = false;

  /**
   * @param {TreeNode | null} parent
   * @param {{ move: string, name: string }} edge
   * @param {TreeNode["shape"]} shape
   * @param {Partial<Face>} face
   * @returns {TreeNode}
   */
  add(parent, { move, name }, shape, face) {
    /** @type {Face} */
    const blank = { state: "hidden", value: "", note: "", isChosen: false };
    const node = {
      id: this.nodes.length,
      parent,
      children: [],
      move,
      name,
      shape,
      face: { ...blank, ...face },
      isGiven: false,
    };
    this.nodes.push(node);
    parent?.children.push(node);
    return node;
  }

  /**
   * @param {number} step or -1 for the tree before the search
   * @returns {Face[]} by id, once that step is done
   */
  facesAt(step) {
    const faces = this.nodes.map((node) => ({ ...node.face }));
    for (const { changes } of this.steps.slice(0, step + 1)) {
      for (const [node, change] of changes) Object.assign(faces[node.id], change);
    }
    return faces;
  }
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]} from the root to it
 */
export function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]} from the left
 */
export function leavesOf(node) {
  return node.children.length === 0 ? [node] : node.children.flatMap(leavesOf);
}
