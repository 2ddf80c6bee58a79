// Finding one's way in the tree of a game. The engine keeps the tree, and this is its outline.

/** @import { Entry, Judged, Outline } from "./messages.js" */

/**
 * The way to a node: its depth, and each depth at which it takes another child than the first, with
 * that child's index. Unlike an id, it still holds when the game is opened again.
 * @typedef {{ depth: number, turns: [number, number][] }} Way
 */

export const ROOT = 0;

export class Study {
  /** @type {(Entry & { parent: number, depth: number })[]} by id */
  nodes = [];

  /** @param {Outline} outline */
  constructor(outline) {
    this.outline = outline;
    /** @type {number[]} */
    const parents = [];
    for (const entry of outline.nodes) {
      const parent = parents[entry.id] ?? ROOT;
      const depth = entry.id === ROOT ? 0 : this.nodes[parent].depth + 1;
      this.nodes[entry.id] = { ...entry, parent, depth };
      for (const child of entry.children) parents[child] = entry.id;
    }
    /** The nodes of the game that was played, by depth, as far as they can be reached. */
    this.game = this.path(outline.end).filter((id) => this.isOpen(id));
    this.end = this.game[this.game.length - 1];
    /** Those of them that have a move. */
    this.moves = this.game.filter((id) => this.nodes[id].side);
    /** @type {Map<number, Judged>} */
    this.verdicts = new Map(outline.review.map((it) => [it.node, it]));
  }

  /**
   * @param {number} id
   * @returns {boolean} whether the node is there, and no illegal move leads to it
   */
  isOpen(id) {
    return id in this.nodes && this.nodes[id].flaw === undefined;
  }

  /**
   * @param {number} id
   * @returns {boolean}
   */
  isInGame(id) {
    return this.game[this.nodes[id].depth] === id;
  }

  /**
   * @param {number} id
   * @returns {number[]} the nodes from the root to it
   */
  path(id) {
    const path = [id];
    while (id !== ROOT) path.push((id = this.nodes[id].parent));
    return path.reverse();
  }

  /**
   * @param {number} id
   * @returns {number} the last node of the line that it is in
   */
  lineEnd(id) {
    if (this.isInGame(id)) return this.end;
    while (this.isOpen(this.nodes[id].children[0])) id = this.nodes[id].children[0];
    return id;
  }

  /**
   * @param {number} id
   * @returns {Way}
   */
  wayTo(id) {
    const path = this.path(id);
    /** @type {Way["turns"]} */
    const choices = path
      .slice(1)
      .map((it, depth) => [depth, this.nodes[path[depth]].children.indexOf(it)]);
    return { depth: choices.length, turns: choices.filter(([, index]) => index > 0) };
  }

  /**
   * @param {Way} way
   * @returns {number} the node that it leads to, or the last that is on it
   */
  follow({ depth, turns }) {
    const choices = new Map(turns);
    let id = ROOT;
    for (let step = 0; step < depth; step++) {
      const next = this.nodes[id].children[choices.get(step) ?? 0];
      if (!this.isOpen(next)) break;
      id = next;
    }
    return id;
  }
}
