// The textbook's few lines for each algorithm, with those of the present step lit.

import { html } from "../dom.js";
import { language, say } from "../language.js";

const WALK = [
  "leaf|  if node is a leaf: return its value|  단말 노드이면: return 그 값",
  "start|  v ← −∞ for MAX, ∞ for MIN|  v ← MAX이면 −∞, MIN이면 ∞",
  "child|  for each child:|  자식마다:",
];
const [MAX, MIN] = ["max|    MAX: v ← max(v, x)", "min|    MIN: v ← min(v, x)"];
const COUNT = "n ← n + 1, w ← w + (1, ½, 0)";
const BEST_RATE = "end|play the move with the highest w/n|w/n이 가장 큰 수를 둔다";
const MCTS = [
  "begin|repeat:|반복:",
  "select|  node ← root|  node ← 루트",
  "select|  while node has moves, all tried:|  node에 수가 있고 모두 둬 본 동안:",
  "select|    node ← child with the highest|    node ← 다음 값이 가장 큰 자식",
  "select|           w/n + c √(ln N / n)",
  "expand|  unless the game is over:|  게임이 끝나지 않았으면:",
  "expand|    node ← a new child, at random|    node ← 무작위로 고른 새 자식",
  "simulate|  play a random game from node|  node에서 무작위로 끝까지 둔다",
  "backup|  for each node on the path:|  지나온 노드마다:",
  `backup|    ${COUNT}`,
];

/**
 * Bars part a line's name, its English, and any Korean.
 * @type {Record<string, string[]>}
 */
const CODE = {
  minimax: [
    "enter|minimax(node):",
    ...WALK,
    "child|    x ← minimax(child)",
    MAX,
    MIN,
    "end|  return v",
  ],
  "alphabeta-plain": [
    "enter|alphabeta(node, α, β):",
    ...WALK,
    "child|    x ← alphabeta(child, α, β)",
    `${MAX}, α ← max(α, v)`,
    `${MIN}, β ← min(β, v)`,
    "cut|    if α ≥ β: break|    α ≥ β이면: 가지치기",
    "end|  return v",
  ],
  montecarlo: [
    "begin|repeat, for each move in turn:|후보 수마다 돌아가며 반복:",
    "simulate|  play a random game after it|  그 수 뒤로 무작위로 끝까지 둔다",
    `backup|  ${COUNT}`,
    BEST_RATE,
  ],
  uct: [...MCTS, BEST_RATE],
  mcts: [
    ...MCTS,
    "backup|    note a result that is proven|    증명된 결과를 적어 둔다",
    "end|play the move with the highest n|n이 가장 큰 수를 둔다",
  ],
};

/**
 * @param {string} algorithm
 * @param {string[]} lit the names of some lines
 * @returns {HTMLElement}
 */
export function pseudocode(algorithm, lit) {
  const line = (/** @type {string} */ text) => {
    const [name, english, korean = english] = text.split("|");
    return html(
      "li",
      { "aria-current": lit.includes(name) && "step" },
      language === "ko" ? korean : english,
    );
  };
  return html(
    "ol",
    { class: "pseudocode", "aria-label": say("pseudocode") },
    ...CODE[algorithm].map(line),
  );
}
