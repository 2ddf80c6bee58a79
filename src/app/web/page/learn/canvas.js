// The window on a lesson's tree, which pans, zooms and unfolds.

import { html, refill, set, svg } from "../dom.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";
import { DOWN, drawTree } from "./drawing.js";
import { pathTo } from "./lesson.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Outlook } from "./exercise.js" */
/** @import { Lesson, TreeNode } from "./lesson.js" */

/**
 * @typedef {object} Hands what the screen does with the picture's input
 * @property {(outlook: Outlook) => void} arrange
 * @property {(leaf: TreeNode) => void} edit
 */

/** "Unfold" stops at the level that would pass this many. */
const MOST_SHOWN = 1500;
/** During a search the camera shows the whole tree, unless that takes less than this scale. */
const READABLE = 0.72;
const LARGEST = 2.4;

export class TreeCanvas {
  #hands;
  #scene = svg("g", { class: "scene" });
  #picture = svg(
    "svg",
    { role: "group", tabindex: 0, "aria-label": say("searchTree") },
    this.#scene,
  );
  /** @type {{ lesson: Lesson, step: number, current: TreeNode, isEditable: boolean, isPractice: boolean } | null} */
  #shown = null;
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {Map<number, boolean>} by node, what the user has unfolded or folded */
  folds = new Map();
  /** Where the root is on the screen. It is the user's once they have moved it. */
  #camera = { x: 0, y: 0, scale: 1, isUsers: false };
  /** @type {Map<number, [number, number]>} the pointers that are down */
  #pointers = new Map();
  #travel = 0;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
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

  /** @param {Outlook} outlook */
  restore({ folds, camera }) {
    this.folds = new Map(folds);
    Object.assign(this.#camera, camera, { isUsers: camera !== null });
  }

  /**
   * @param {Lesson} lesson
   * @param {number} step
   * @param {{ current: TreeNode, isEditable: boolean, isPractice: boolean }} how
   */
  show(lesson, step, how) {
    this.#shown = { lesson, step, ...how };
    // The step must be in sight, whatever was folded.
    for (const { id } of pathTo(how.current).slice(0, -1)) {
      if (!this.folds.get(id)) this.folds.delete(id);
    }
    this.#draw();
    this.#aim();
  }

  clear() {
    this.#shown = this.#drawing = null;
    refill(this.#scene);
  }

  #draw() {
    if (!this.#shown) return;
    const { lesson, step, current, isEditable, isPractice } = this.#shown;
    this.#drawing = drawTree(lesson, step, { folds: this.folds, current, isPractice });
    for (const { node, x, element, isFork, isFolded } of this.#drawing.nodes) {
      if (isEditable && node.isGiven) this.#makeButton(element, node, () => this.#hands.edit(node));
      if (!isFork) continue;
      this.#makeButton(set(element, { "aria-expanded": String(!isFolded) }), node, () => {
        this.folds.set(node.id, isFolded);
        this.#draw();
        // The node stays under the pointer.
        const moved = (this.#drawing?.nodes.find((it) => it.node === node)?.x ?? x) - x;
        this.#pan(-moved * this.#camera.scale, 0);
      });
    }
    refill(this.#scene, ...this.#drawing.layers);
  }

  /**
   * @param {SVGElement} element
   * @param {TreeNode} node
   * @param {() => void} action
   */
  #makeButton(element, { id }, action) {
    set(element, { role: "button", tabindex: 0, "data-key": `node${id}` });
    element.addEventListener("click", () => this.#travel < 5 && action());
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      action();
    });
  }

  /** Unfolds level after level while there is room, or if that is done, folds back. */
  #unfoldAll() {
    if (!this.#shown) return;
    const before = this.#drawing?.nodes.length;
    let [level, count] = [[this.#shown.lesson.nodes[0]], 1];
    while (level.length > 0) {
      const next = level.flatMap((node) => node.children);
      if ((count += next.length) > MOST_SHOWN) break;
      for (const { id } of level) this.folds.set(id, true);
      level = next;
    }
    this.#draw();
    if (this.#drawing?.nodes.length === before) {
      this.folds.clear();
      this.#draw();
    }
    this.#camera.isUsers = false;
    this.#aim();
  }

  /**
   * @param {Drawing} drawing
   * @returns {{ x: number, y: number, scale: number }} the camera that shows every node
   */
  #whole({ box }) {
    const { width, height } = this.#picture.getBoundingClientRect();
    // A tree that is still growing keeps room for some more.
    const least = this.#shown?.lesson.isLaidOut ? 0 : 3 * DOWN;
    const scale = Math.min(LARGEST, width / box.width, height / Math.max(box.height, least));
    return {
      x: width / 2 - scale * (box.x + box.width / 2),
      y: height / 2 - scale * (box.y + box.height / 2),
      scale,
    };
  }

  #fitWhole() {
    if (!this.#drawing) return;
    Object.assign(this.#camera, this.#whole(this.#drawing));
    this.#camera.isUsers = this.#camera.scale < READABLE;
    this.#apply();
  }

  /** Shows the whole tree if it can be read, or at either end of an exercise. Otherwise it follows the search. */
  #aim() {
    const [shown, drawing, camera] = [this.#shown, this.#drawing, this.#camera];
    const current = drawing?.nodes.find(({ node }) => node === shown?.current);
    const { width, height } = this.#picture.getBoundingClientRect();
    if (!shown || !drawing || !current || width === 0) return;
    const [whole, { lesson, step }] = [this.#whole(drawing), shown];
    const isAtEnd =
      lesson.isLaidOut && [0, lesson.steps.length - 1].includes(step) && !current.parent;
    if (!camera.isUsers && (whole.scale >= READABLE || isAtEnd)) {
      Object.assign(camera, whole);
      return this.#apply();
    }
    if (!camera.isUsers) {
      Object.assign(camera, {
        scale: READABLE,
        y: Math.max(40, (height - READABLE * drawing.box.height) / 2),
      });
    }
    const [x, y, margin] = [
      current.x * camera.scale,
      current.level * DOWN * camera.scale,
      56 * camera.scale,
    ];
    if (!camera.isUsers || camera.x + x < margin || camera.x + x > width - margin) {
      // Following the parent keeps the picture still while its children take their turns.
      const anchor = (current.parent?.x ?? 0) * camera.scale;
      const isNear = Math.abs(x - anchor) < width / 2 - margin && !current.isFork;
      camera.x = width / 2 - (isNear ? anchor : x);
    }
    // A node's children matter as much as it does.
    const below = current.isFork ? DOWN * camera.scale : 0;
    if (camera.y + y < 20 || camera.y + y + below > height - margin)
      camera.y = (height - below) / 2 - y;
    this.#apply();
  }

  #apply() {
    const { x, y, scale, isUsers } = this.#camera;
    set(this.#scene, { transform: `translate(${x} ${y}) scale(${scale})` });
    this.#hands.arrange({ folds: [...this.folds], camera: isUsers ? { x, y, scale } : null });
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
    const [box, { x, y, scale }] = [this.#picture.getBoundingClientRect(), this.#camera];
    const [fixedX, fixedY] = about
      ? [about[0] - box.left, about[1] - box.top]
      : [box.width / 2, box.height / 2];
    this.#camera.scale = Math.max(0.01, Math.min(2 * LARGEST, scale * factor));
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
