// The picture of a lesson's tree, which pans, zooms and unfolds.

import { html, refill, set, svg } from "../dom.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";
import { layOut } from "./layout.js";
import { pathTo } from "./lesson.js";

/** @import { Placed } from "./layout.js" */
/** @import { Face, Lesson, TreeNode } from "./lesson.js" */

/** The pixels for a node and for a level, at a scale of 1. */
const ACROSS = 60;
const DOWN = 130;
/** A tree of up to this many nodes is unfolded whole, and a larger one along the search's path. */
const SMALL = 60;
/** "Unfold" stops at the level that would pass this many. */
const MOST_SHOWN = 1500;
/** The camera shows the whole tree, unless that takes less than this scale. */
const READABLE = innerWidth < 760 ? 0.52 : 0.7;
const SHAPES = {
  max: "M-26 17v-26l26-12 26 12v26z",
  min: "M-26-17v26l26 12 26-12v-26z",
  round: "M-12-15h24a15 15 0 0 1 0 30h-24a15 15 0 0 1 0-30z",
};

export class TreeCanvas {
  #scene = svg("g", { class: "scene" });
  #picture = svg(
    "svg",
    { role: "group", tabindex: 0, "aria-label": say("searchTree") },
    this.#scene,
  );
  /** @type {{ lesson: Lesson, faces: Face[], step: number } | null} */
  #shown = null;
  /** @type {Placed[]} */
  #placed = [];
  /** @type {Map<TreeNode, boolean>} what the user has unfolded or folded */
  #unfolded = new Map();
  /** Where the root is on the screen. It is the user's once they have moved it. */
  #camera = { x: 0, y: 0, scale: 1, isUsers: false };
  /** @type {Map<number, [number, number]>} the pointers that are down */
  #pointers = new Map();
  #travel = 0;

  constructor() {
    const tools = html(
      "div",
      { class: "row tools" },
      iconButton("unfold", say("unfoldAll"), () => this.#unfoldAll()),
      iconButton("minus", say("zoomOut"), () => this.#zoom(1 / 1.3)),
      iconButton("plus", say("zoomIn"), () => this.#zoom(1.3)),
      iconButton("fit", say("fit"), () => this.#fitWhole()),
    );
    this.element = html("div", { class: "canvas" }, this.#picture, tools);
    const picture = this.#picture;
    picture.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
      this.#travel = 0;
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    picture.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#pan(-event.deltaX, 0);
        this.#zoom(Math.exp(-event.deltaY / 500), [event.clientX, event.clientY]);
      },
      { passive: false },
    );
    picture.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.#aim()).observe(this.element);
  }

  /**
   * @param {Lesson} lesson
   * @param {number} step
   */
  show(lesson, step) {
    if (lesson !== this.#shown?.lesson) [this.#unfolded, this.#camera.isUsers] = [new Map(), false];
    this.#shown = { lesson, step, faces: lesson.facesAt(step) };
    // The step must be in sight, whatever was folded.
    for (const node of pathTo(lesson.steps[step].node).slice(0, -1)) {
      if (!this.#unfolded.get(node)) this.#unfolded.delete(node);
    }
    this.#draw();
    this.#aim();
  }

  clear() {
    [this.#shown, this.#placed] = [null, []];
    refill(this.#scene);
  }

  #draw() {
    if (!this.#shown) return;
    const { lesson, faces, step } = this.#shown;
    const { node: current, rollout } = lesson.steps[step];
    const path = new Set(pathTo(current));
    const isSmall = faces.filter((face) => face.state !== "hidden").length <= SMALL;
    const known = (/** @type {TreeNode} */ node) =>
      node.children.filter(({ id }) => faces[id].state !== "hidden");
    const isOpen = (/** @type {TreeNode} */ node) =>
      this.#unfolded.get(node) ?? (isSmall || path.has(node));
    this.#placed = layOut(lesson.nodes[0], (node) => (isOpen(node) ? known(node) : []));
    // Siblings share a stem, where the boldest edge must lie on top.
    const boldness = (/** @type {Placed} */ { node }) =>
      4 * Number(path.has(node)) +
      2 * Number(faces[node.id].isChosen) +
      Number(faces[node.id].state === "open");
    const edges = this.#placed
      .toSorted((a, b) => boldness(a) - boldness(b))
      .map((placed) => edge(placed, faces[placed.node.id], path.has(placed.node)));
    const nodes = this.#placed.map((placed) => {
      const { node } = placed;
      const element = drawNode(placed, faces[node.id], isOpen(node) ? 0 : known(node).length);
      element.classList.toggle("current", node === current);
      if (node === current && rollout?.length) element.append(drawRollout(rollout.length));
      if (known(node).length > 0) this.#makeFoldable(element, placed, isOpen(node));
      return element;
    });
    refill(this.#scene, svg("g", {}, ...edges), svg("g", {}, ...nodes));
  }

  /**
   * @param {SVGElement} element
   * @param {Placed} placed
   * @param {boolean} isOpen
   */
  #makeFoldable(element, { node, x }, isOpen) {
    const toggle = () => {
      this.#unfolded.set(node, !isOpen);
      this.#draw();
      // The node stays under the pointer.
      const moved = (this.#placed.find((it) => it.node === node)?.x ?? x) - x;
      this.#pan(-moved * ACROSS * this.#camera.scale, 0);
    };
    set(element, {
      role: "button",
      tabindex: 0,
      "aria-expanded": String(isOpen),
      "data-key": `node${node.id}`,
    });
    element.addEventListener("click", () => this.#travel < 5 && toggle());
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle();
    });
  }

  /** Unfolds level after level while there is room, or if that is done, folds back. */
  #unfoldAll() {
    if (!this.#shown) return;
    const before = this.#placed.length;
    let [level, count] = [[this.#shown.lesson.nodes[0]], 1];
    while (level.length > 0) {
      const next = level.flatMap((node) => node.children);
      if ((count += next.length) > MOST_SHOWN) break;
      for (const node of level) this.#unfolded.set(node, true);
      level = next;
    }
    this.#draw();
    if (this.#placed.length === before) {
      this.#unfolded.clear();
      this.#draw();
    }
    this.#camera.isUsers = false;
    this.#aim();
  }

  /** @returns {number} the pixels from the root to the lowest level */
  get #depth() {
    return Math.max(1, ...this.#placed.map(({ level }) => level)) * DOWN;
  }

  /** @returns {{ x: number, y: number, scale: number }} the camera that shows every node */
  #whole() {
    const { width, height } = this.element.getBoundingClientRect();
    const xs = this.#placed.map(({ x }) => x * ACROSS);
    const [left, right] = [Math.min(0, ...xs) - ACROSS, Math.max(0, ...xs) + ACROSS];
    const depth = this.#depth;
    const scale = Math.min(1.3, width / (right - left), height / (depth + 190));
    return {
      x: (width - scale * (left + right)) / 2,
      y: Math.max(50, (height - scale * (depth + 50)) / 2),
      scale,
    };
  }

  #fitWhole() {
    Object.assign(this.#camera, this.#whole());
    this.#camera.isUsers = this.#camera.scale < READABLE;
    this.#apply();
  }

  /** Shows the whole tree if it can be read, and in any case the node of this step. */
  #aim() {
    const current = this.#placed.find(
      ({ node }) => node === this.#shown?.lesson.steps[this.#shown.step].node,
    );
    const { width, height } = this.element.getBoundingClientRect();
    if (!current || width === 0) return;
    const [camera, whole] = [this.#camera, this.#whole()];
    if (!camera.isUsers) {
      const isReadable = whole.scale >= READABLE;
      Object.assign(
        camera,
        isReadable
          ? whole
          : { scale: READABLE, y: Math.max(60, (height - READABLE * this.#depth) / 2) },
      );
    }
    const [x, y] = [current.x * ACROSS * camera.scale, current.level * DOWN * camera.scale];
    const margin = 0.9 * ACROSS * camera.scale;
    const isFixed = camera.isUsers || whole.scale >= READABLE;
    if (!isFixed || camera.x + x < margin || camera.x + x > width - margin) {
      // Following the parent keeps the picture still while its children take their turns.
      const anchor = (current.parent?.x ?? 0) * ACROSS * camera.scale;
      camera.x =
        width / 2 -
        (Math.abs(x - anchor) < width / 2 - margin && current.node.children.length === 0
          ? anchor
          : x);
    }
    if (camera.y + y < 20 || camera.y + y > height - margin) camera.y = height / 2 - y;
    this.#apply();
  }

  #apply() {
    const { x, y, scale } = this.#camera;
    set(this.#scene, { transform: `translate(${x} ${y}) scale(${scale})` });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pan(x, y) {
    Object.assign(this.#camera, { x: this.#camera.x + x, y: this.#camera.y + y, isUsers: true });
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {[number, number]} [about] the point of the window that stays, by default the middle
   */
  #zoom(factor, about) {
    const [box, { x, y, scale }] = [this.element.getBoundingClientRect(), this.#camera];
    const [fixedX, fixedY] = about
      ? [about[0] - box.left, about[1] - box.top]
      : [box.width / 2, box.height / 2];
    this.#camera.scale = Math.max(0.01, Math.min(3, scale * factor));
    const growth = this.#camera.scale / scale - 1;
    this.#pan((x - fixedX) * growth, (y - fixedY) * growth);
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, clientX, clientY }) {
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    this.#pointers.set(pointerId, [clientX, clientY]);
    this.#travel += Math.hypot(clientX - last[0], clientY - last[1]);
    const [, other] = [...this.#pointers].find(([id]) => id !== pointerId) ?? [];
    if (!other) return this.#pan(clientX - last[0], clientY - last[1]);
    const span = (/** @type {number[]} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    this.#zoom(span([clientX, clientY]) / span(last), other);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    /** @type {Record<string, [number, number]>} */
    const pans = {
      ArrowLeft: [80, 0],
      ArrowRight: [-80, 0],
      ArrowUp: [0, 80],
      ArrowDown: [0, -80],
    };
    if (event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && event.key in pans) this.#pan(...pans[event.key]);
    else if ("+=-".includes(event.key)) this.#zoom(event.key === "-" ? 1 / 1.3 : 1.3);
    else return;
    event.preventDefault();
  }
}

/**
 * @param {Placed} placed
 * @param {Face} face
 * @param {boolean} isOnPath
 * @returns {SVGElement | null}
 */
function edge({ parent, x, level }, { state, isChosen }, isOnPath) {
  if (!parent) return null;
  const [top, bottom] = [(level - 1) * DOWN + 20, level * DOWN - 42];
  const [from, to, bend] = [parent.x * ACROSS, x * ACROSS, bottom - 16];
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
function drawNode({ node, x, level }, { state, value, note, isChosen }, folded) {
  const notes = note ? note.split("\n") : [];
  const label = [node.name || say("root"), state === "cut" && say("cut"), value, ...notes]
    .filter(Boolean)
    .join(", ");
  const below = [...notes, ...(folded > 0 ? [`⋯ ${folded}`] : [])];
  return svg(
    "g",
    {
      class: `node ${state}${isChosen ? " chosen" : ""}`,
      transform: `translate(${x * ACROSS} ${level * DOWN})`,
      role: "img",
      "aria-label": label,
    },
    svg("text", { class: "name", y: -31 }, node.name),
    svg("path", { class: `body ${node.shape}`, d: SHAPES[node.shape] }),
    svg(
      "text",
      {
        class: value.length > 5 ? "value long" : "value",
        y: node.shape === "max" ? 2 : node.shape === "min" ? -1 : 0,
      },
      value,
    ),
    state === "cut" && svg("path", { class: "scissors", d: "M-8-44l16-6M-8-49l16-6" }),
    below.length > 0 &&
      svg("rect", { class: "backing", x: -8, y: 25, width: 16, height: 14 * below.length + 2 }),
    ...below.map((line, index) => svg("text", { class: "below", y: 33 + 14 * index }, line)),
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
