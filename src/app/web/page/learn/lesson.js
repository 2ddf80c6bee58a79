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
 */

/**
 * @typedef {object} LessonStep
 * @property {TreeNode} node where it happens
 * @property {string} sentence what it does, and why
 * @property {[TreeNode, Partial<Face>][]} changes
 * @property {number} [phase] the index of a simulation's phase
 * @property {string[]} [rollout] the random moves from `node`
 * @property {() => Figures} [figures]
 */

/** @typedef {{ head: string[], rows: string[][], chosen: number }} Figures a table of the children */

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
    };
    this.nodes.push(node);
    parent?.children.push(node);
    return node;
  }

  /**
   * @param {number} step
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
