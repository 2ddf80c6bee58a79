// The picture of a lesson's tree at one step.

import { svg } from "../dom.js";
import { say } from "../language.js";
import { layOut } from "./layout.js";
import { pathTo } from "./lesson.js";

/** @import { Placed } from "./layout.js" */
/** @import { Face, Lesson, TreeNode } from "./lesson.js" */

/**
 * @typedef {object} Drawing
 * @property {SVGElement[]} layers
 * @property {(Placed & { element: SVGElement, isFolded: boolean, isFork: boolean })[]} nodes
 * @property {{ x: number, y: number, width: number, height: number }} box around all of it
 */

/** The pixels for a level, at a scale of 1. */
export const DOWN = 116;
/** A tree of up to this many nodes is unfolded whole, and a larger one along the search's path. */
const MOST_UNFOLDED = { typed: 400, other: 60 };
const SHAPES = { max: "M-27 17v-26l27-12 27 12v26z", min: "M-27-17v26l27 12 27-12v-26z" };
const LINE = 15;

/**
 * @param {TreeNode} node
 * @param {Face} face
 * @returns {number} the room that it takes. A typed leaf takes little, as a tree has many.
 */
function widthOf({ shape, isGiven }, { value }) {
  return shape === "round"
    ? Math.max(isGiven ? 35 : 60, 11 * value.length + (isGiven ? 5 : 12))
    : 60;
}

/**
 * @param {Lesson} lesson
 * @param {number} step or -1 for the tree before the search
 * @param {{ folds: Map<number, boolean>, current?: TreeNode, isPractice?: boolean }} view By node, `folds` has whether it is unfolded.
 * @returns {Drawing}
 */
export function drawTree(lesson, step, { folds, current, isPractice }) {
  const [faces, rollout] = [lesson.facesAt(step), lesson.steps[step]?.rollout];
  const path = new Set(current && pathTo(current));
  const most = MOST_UNFOLDED[lesson.isTyped ? "typed" : "other"];
  // A game's nodes that will be cut have no children, which would give them away.
  const isSecret = (/** @type {TreeNode} */ { id }) =>
    isPractice && !lesson.isTyped && faces[id].state === "waiting";
  const isSmall = faces.filter((face) => face.state !== "hidden").length <= most;
  const known = (/** @type {TreeNode} */ node) =>
    node.children.filter(({ id }) => faces[id].state !== "hidden" && !isSecret(node));
  const isOpen = (/** @type {TreeNode} */ node) =>
    folds.get(node.id) ?? (isSmall || path.has(node) || !node.parent);
  const width = (/** @type {TreeNode} */ node) => widthOf(node, faces[node.id]);
  const all = layOut(lesson.nodes[0], (node) => (isOpen(node) ? known(node) : []), width);
  // Siblings share a stem, where the boldest edge must lie on top.
  const boldness = (/** @type {Placed} */ { node }) =>
    4 * Number(path.has(node)) +
    2 * Number(faces[node.id].isChosen) +
    Number(faces[node.id].state === "open");
  const edges = all
    .toSorted((a, b) => boldness(a) - boldness(b))
    .map((it) => edge(it, faces[it.node.id], path.has(it.node)));
  const nodes = all.map((placed) => {
    const [{ node }, count] = [placed, known(placed.node).length];
    const element = drawNode(placed, faces[node.id], isOpen(node) ? 0 : count);
    const isCut = (/** @type {TreeNode | null} */ it) => it && faces[it.id].state === "cut";
    if (isCut(node) && !isCut(node.parent))
      element.append(svg("path", { class: "scissors", d: "M-8-42l16-6M-8-47l16-6" }));
    element.classList.toggle("current", node === current);
    if (node === lesson.steps[step]?.node && rollout?.length)
      element.append(drawRollout(rollout.length));
    return { ...placed, element, isFolded: !isOpen(node), isFork: count > 0 };
  });
  const left = all.reduce((least, it) => Math.min(least, it.x - width(it.node) / 2), 0) - 12;
  const right = all.reduce((most, it) => Math.max(most, it.x + width(it.node) / 2), 0) + 12;
  const levels = all.reduce((most, it) => Math.max(most, it.level), 1);
  const height = levels * DOWN + (lesson.isLaidOut ? 76 : 134);
  const layers = [svg("g", {}, ...edges), svg("g", {}, ...nodes.map((it) => it.element))];
  return { layers, nodes, box: { x: left, y: -32, width: right - left, height } };
}

/**
 * @param {Placed} placed
 * @param {Face} face
 * @param {boolean} isOnPath
 * @returns {SVGElement | null}
 */
function edge({ parent, x, level }, { state, isChosen }, isOnPath) {
  if (!parent) return null;
  const [top, bottom] = [(level - 1) * DOWN + 20, level * DOWN - 40];
  const [from, to, bend] = [parent.x, x, bottom - 10];
  const turn = Math.max(-6, Math.min(6, (to - from) / 2));
  const d = `M${from} ${top}V${bend - 6}q0 6 ${turn} 6H${to - turn}q${turn} 0 ${turn} 6V${bottom}`;
  const element = svg("path", { class: `edge ${state}`, d });
  element.classList.toggle("chosen", isChosen);
  element.classList.toggle("on-path", isOnPath);
  return element;
}

/**
 * @param {Placed} placed
 * @param {Face} face
 * @param {number} folded the children that are out of sight
 * @returns {SVGElement}
 */
function drawNode({ node, x, level }, face, folded) {
  const { state, value, note, isChosen } = face;
  const half = widthOf(node, face) / 2 - 17.5;
  const outline =
    node.shape === "round"
      ? `M${-half}-16H${half}a16 16 0 0 1 0 32H${-half}a16 16 0 0 1 0-32z`
      : SHAPES[node.shape];
  const notes = note ? note.split("\n") : [];
  const below = [...notes, ...(folded > 0 ? [`⋯ ${folded}`] : [])];
  const label = [node.name || say("root"), state === "cut" && say("cut"), value, ...below]
    .filter(Boolean)
    .join(", ");
  return svg(
    "g",
    {
      class: `node ${state}${isChosen ? " chosen" : ""}`,
      transform: `translate(${x} ${level * DOWN})`,
      role: "img",
      "aria-label": label,
    },
    svg("text", { class: "name", y: -29 }, node.name),
    // The spaces keep the words apart for those who speak a button's text to press it.
    " ",
    svg("path", { class: `body ${node.shape}`, d: outline }),
    svg(
      "text",
      {
        class: value.length > 5 && node.shape !== "round" ? "value long" : "value",
        textLength: value.length > 6 && node.shape !== "round" && 48,
        lengthAdjust: "spacingAndGlyphs",
        y: node.shape === "max" ? 2 : node.shape === "min" ? -1 : 0,
      },
      value,
    ),
    below.length > 0 &&
      svg("rect", { class: "backing", x: -8, y: 24, width: 16, height: LINE * below.length + 2 }),
    ...below.flatMap((line, index) => [
      " ",
      svg("text", { class: "below", y: 32 + LINE * index }, line),
    ]),
  );
}

/**
 * @param {number} length
 * @returns {SVGElement}
 */
function drawRollout(length) {
  const wave = svg("path", { d: "M0 42q7 5 0 10t0 10t0 10" });
  return svg("g", { class: "rollout" }, wave, svg("text", { y: 84 }, say("randomMoves", length)));
}
