// Placing a tree's nodes: each parent over the middle of its children, and subtrees as close as
// their outlines allow, after Reingold and Tilford.

/** @import { TreeNode } from "./lesson.js" */

/** Cousins stand this much further apart than siblings. */
const COUSINS_GAP = 8;

/**
 * @typedef {object} Placed
 * @property {TreeNode} node
 * @property {Placed | null} parent
 * @property {number} x
 * @property {number} level
 */

/**
 * @typedef {object} Shape a subtree, about its top
 * @property {TreeNode} node
 * @property {{ shape: Shape, offset: number }[]} parts
 * @property {[number, number][]} outline where each level begins and ends
 */

/**
 * @param {TreeNode} root
 * @param {(node: TreeNode) => TreeNode[]} childrenOf those that are shown
 * @param {(node: TreeNode) => number} widthOf
 * @returns {Placed[]}
 */
export function layOut(root, childrenOf, widthOf) {
  /** @type {Placed[]} */
  const all = [];
  /** @type {(shape: Shape, parent: Placed | null, x: number) => void} */
  const place = ({ node, parts }, parent, x) => {
    const placed = { node, parent, x, level: parent ? parent.level + 1 : 0 };
    all.push(placed);
    for (const { shape, offset } of parts) place(shape, placed, x + offset);
  };
  place(shapeOf(root, childrenOf, widthOf), null, 0);
  return all;
}

/**
 * @param {TreeNode} node
 * @param {(node: TreeNode) => TreeNode[]} childrenOf
 * @param {(node: TreeNode) => number} widthOf
 * @returns {Shape}
 */
function shapeOf(node, childrenOf, widthOf) {
  /** @type {Shape["outline"]} */
  const below = [];
  const parts = childrenOf(node).map((child) => {
    const shape = shapeOf(child, childrenOf, widthOf);
    const gaps = shape.outline
      .slice(0, below.length)
      .map(([left], level) => below[level][1] - left + (level ? COUSINS_GAP : 0));
    const offset = Math.max(0, ...gaps);
    shape.outline.forEach(([left, right], level) => {
      below[level] = [below[level]?.[0] ?? left + offset, right + offset];
    });
    return { shape, offset };
  });
  const middle = (parts.at(-1)?.offset ?? 0) / 2;
  return {
    node,
    parts: parts.map(({ shape, offset }) => ({ shape, offset: offset - middle })),
    outline: [
      [-widthOf(node) / 2, widthOf(node) / 2],
      ...below.map(
        ([left, right]) => /** @type {[number, number]} */ ([left - middle, right - middle]),
      ),
    ],
  };
}
