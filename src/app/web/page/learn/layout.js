// Placing a tree's nodes: each parent over the middle of its children, and subtrees as close as
// their outlines allow, after Reingold and Tilford.

/** @import { TreeNode } from "./lesson.js" */

/**
 * @typedef {object} Placed
 * @property {TreeNode} node
 * @property {Placed | null} parent
 * @property {number} x in widths of a node
 * @property {number} level
 */

/**
 * @typedef {object} Shape a subtree, about its top
 * @property {TreeNode} node
 * @property {{ shape: Shape, offset: number }[]} parts
 * @property {[number, number][]} outline the leftmost and the rightmost node of each level
 */

/**
 * @param {TreeNode} root
 * @param {(node: TreeNode) => TreeNode[]} childrenOf those that are shown
 * @returns {Placed[]}
 */
export function layOut(root, childrenOf) {
  /** @type {Placed[]} */
  const all = [];
  /** @type {(shape: Shape, parent: Placed | null, x: number) => void} */
  const place = ({ node, parts }, parent, x) => {
    const placed = { node, parent, x, level: parent ? parent.level + 1 : 0 };
    all.push(placed);
    for (const { shape, offset } of parts) place(shape, placed, x + offset);
  };
  place(shapeOf(root, childrenOf), null, 0);
  return all;
}

/**
 * @param {TreeNode} node
 * @param {(node: TreeNode) => TreeNode[]} childrenOf
 * @returns {Shape}
 */
function shapeOf(node, childrenOf) {
  /** @type {Shape["outline"]} */
  const below = [];
  const parts = childrenOf(node).map((child) => {
    const shape = shapeOf(child, childrenOf);
    // Cousins stand a little further apart than siblings.
    const gaps = shape.outline
      .slice(0, below.length)
      .map(([left], level) => below[level][1] - left + (level ? 1.3 : 1));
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
      [0, 0],
      ...below.map(
        ([left, right]) => /** @type {[number, number]} */ ([left - middle, right - middle]),
      ),
    ],
  };
}
