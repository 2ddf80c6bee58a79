// What Learn searches, and how.

export const WALKS = ["minimax", "alphabeta-plain"];
export const ALGORITHMS = [...WALKS, "montecarlo", "uct", "mcts"];
export const SIMULATIONS = [10, 30, 100, 300, 1000, 10_000];
export const MOST_DEPTH = 9;
/** In hundredths. */
export const MOST_EXPLORATION = 300;

/** The settings that a link carries. */
export const USUAL_TERMS = {
  algorithm: "uct",
  /** Whether it searches `tree`, or else the position on the board. */
  isTyped: false,
  tree: "((3,12,8),(2,4,6),(14,5,2))",
  isMinFirst: false,
  isReversed: false,
  depth: 2,
  simulations: 100,
  exploration: 100,
  seed: 0,
  isPractice: false,
  step: 0,
};

/**
 * @typedef {object} Outlook how the user has arranged the picture
 * @property {[number, boolean][]} folds by node, whether it is unfolded
 * @property {{ x: number, y: number, scale: number } | null} camera
 */

export const USUAL_EXERCISE = {
  ...USUAL_TERMS,
  speed: 0,
  /** The search that `step` and `outlook` belong to. Any will do while it is empty. */
  subject: "",
  outlook: /** @type {Outlook} */ ({ folds: [], camera: null }),
};

/** @typedef {typeof USUAL_EXERCISE} Exercise */

/**
 * @param {Exercise} exercise
 * @returns {boolean}
 */
export function simulates({ algorithm }) {
  return !WALKS.includes(algorithm);
}

/**
 * @param {Exercise} exercise
 * @returns {number} as many as it asks for, or as the engine traces of its algorithm
 */
export function simulationsOf({ algorithm, simulations }) {
  return algorithm === "mcts" ? Math.min(simulations, 1000) : simulations;
}

/**
 * @param {Exercise} exercise
 * @param {string} tree
 * @returns {string} the engine's name for a typed tree
 */
export function gameOf({ isMinFirst, tree: own }, tree = own) {
  return `tree:${isMinFirst ? "min " : ""}${tree}`;
}

/**
 * @param {Exercise} exercise
 * @param {boolean} isBest
 * @returns {string} that of its tree in the best order or the worst. The engine's words are for a search from the left.
 */
export function sortedGame(exercise, isBest) {
  return gameOf(exercise, `${isBest !== exercise.isReversed ? "best" : "worst"} ${exercise.tree}`);
}

/**
 * People also type what the command line takes.
 * @param {string} text
 * @returns {Partial<Exercise>}
 */
export function readTree(text) {
  const [, root, tree] = /^\s*(?:tree:)?\s*(min|max)?\s*(.*)$/is.exec(text) ?? [];
  const changes = { tree: tree.replace(/\s|\p{Cc}/gu, " ").trim() };
  return root ? { ...changes, isMinFirst: root.toLowerCase() === "min" } : changes;
}

/**
 * @param {string} tree
 * @param {number} index of a leaf, from the left
 * @param {number} value
 * @returns {string}
 */
export function withLeaf(tree, index, value) {
  let count = 0;
  return tree.replace(/[-+−]?\d+/g, (old) => (count++ === index ? String(value) : old));
}
