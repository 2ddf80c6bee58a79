// The list of moves, and the buttons that step through it.

import { enable, fill, html, set } from "../dom.js";
import { iconButton } from "../icons.js";
import { called, explained, say } from "../language.js";
import { ROOT } from "../study.js";

/** @import { App } from "../app.js" */
/** @import { Description } from "../messages.js" */
/** @import { Study } from "../study.js" */

/**
 * By their numbers in PGN.
 * @type {Record<number, string | undefined>}
 */
// prettier-ignore
export const GLYPHS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞",
  14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+",
};
export const BLAMES = { blunder: "??", mistake: "?", inaccuracy: "?!" };
/** Deeper variations are indented no further. */
const DEEPEST = 5;

/**
 * First, back, next and last.
 * @param {(steps: number) => void} step
 * @returns {{ buttons: HTMLButtonElement[], show: (at: number, last: number) => void }}
 */
export function stepper(step) {
  const names = /** @type {const} */ (["first", "back", "next", "last"]);
  const distances = [-Infinity, -1, 1, Infinity];
  const buttons = names.map((name, index) =>
    iconButton(name, say(name), () => step(distances[index])),
  );
  return {
    buttons,
    show: (at, last) => buttons.forEach((it, index) => enable(it, index < 2 ? at > 0 : at < last)),
  };
}

/** It is built once for each change of the tree, so a step costs the same however long the game is. */
export class MoveList {
  #app;
  #isWhole;
  #list = html("div", { class: "moves", role: "group", "aria-label": say("moves") });
  #stepper = stepper((steps) => this.#app.step(steps));
  /** @type {Study | null} */
  #study = null;
  /** @type {HTMLElement[]} by node */
  #buttons = [];
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {App} app
   * @param {boolean} isWhole whether it has the variations and the notes too
   * @param {HTMLElement[]} more buttons beside those that step
   */
  constructor(app, isWhole, ...more) {
    this.#app = app;
    this.#isWhole = isWhole;
    const buttons = html("div", { class: "row stepper" }, ...this.#stepper.buttons, ...more);
    this.element = html("section", { class: "card record" }, this.#list, buttons);
    this.#list.addEventListener("click", ({ target }) => {
      const part = /** @type {Element} */ (target);
      const id = Number(part.closest("button")?.value);
      if (!app.study.isOpen(id)) return;
      // A review's mark leads to the position in which there was a better move.
      app.goTo(part.matches(".blame") ? app.study.nodes[id].parent : id, id);
    });
  }

  show() {
    const { study, node, tip } = this.#app;
    const hadFocus = this.#list.contains(document.activeElement);
    if (study !== this.#study) this.#build((this.#study = study));
    if (this.#current) set(this.#current, { "aria-current": false, tabindex: -1 });
    // At the start no move is current, and the first is the way in for the keyboard.
    const current = (this.#current = this.#buttons[node] ?? this.#buttons.find(Boolean));
    const isAhead = this.#isWhole && study.nodes[node].children.some((id) => study.isOpen(id));
    this.#stepper.show(study.nodes[node].depth, study.nodes[tip].depth + Number(isAhead));
    if (!current) return;
    set(current, { "aria-current": node !== ROOT && "step", tabindex: 0 });
    if (hadFocus) current.focus({ preventScroll: true });
    if (node === ROOT) this.#list.scrollTop = 0;
    else this.#reveal(current);
  }

  /**
   * `scrollIntoView` would scroll the board away on a phone.
   * @param {HTMLElement} move
   */
  #reveal(move) {
    const [box, frame] = [move, this.#list].map((it) => it.getBoundingClientRect());
    if (box.top < frame.top || box.bottom + box.height > frame.bottom)
      this.#list.scrollTop += box.top - frame.top - frame.height / 2;
  }

  /**
   * Each line runs on until it has variations, which follow the move that they replace.
   * @param {Study} study
   */
  #build(study) {
    const { nodes, outline } = study;
    const blocks = document.createDocumentFragment();
    this.#buttons = [];
    /** What is still to be written: the node to go on from, whether it is written itself, and its depth of variation. */
    const waiting = [{ id: ROOT, isWritten: false, level: 0 }];
    for (let next; (next = waiting.pop());) {
      let { id } = next;
      const { level } = next;
      const block = html("div", { class: level > 0 && "variation" });
      block.style.setProperty("--level", String(Math.min(level, DEEPEST)));
      if (!next.isWritten) this.#write(study, id, block);
      for (;;) {
        const { children } = nodes[id];
        const main = id === outline.end ? undefined : children[0];
        const others = this.#isWhole ? children.filter((it) => it !== main) : [];
        if (main !== undefined) this.#write(study, main, block);
        if (main !== undefined && others.length > 0)
          waiting.push({ id: main, isWritten: true, level });
        for (const id of others.reverse()) waiting.push({ id, isWritten: false, level: level + 1 });
        if (main === undefined || others.length > 0) break;
        id = main;
      }
      if (block.firstChild) blocks.append(block);
    }
    fill(this.#list, blocks.firstChild ? blocks : html("p", { class: "note" }, say("noMoves")));
  }

  /**
   * @param {Study} study
   * @param {number} id
   * @param {HTMLElement} block
   */
  #write({ nodes, outline, verdicts }, id, block) {
    const { name, number = "", edits, lead_in: leadIn, comment, glyphs = [], flaw } = nodes[id];
    /** @type {(name: string, text?: string | false) => void} */
    const remark = (name, text) => text && block.append(html("span", { class: name }, text));
    remark("comment", this.#isWhole && leadIn);
    if (id !== ROOT) {
      const isReply = number.endsWith("…") && block.lastChild instanceof HTMLButtonElement;
      const blame = this.#isWhole && verdicts.get(id)?.judgement;
      const own = glyphs.filter((it) => !blame || GLYPHS[it] !== BLAMES[blame]);
      const signs = own.map((it) => (it < 7 ? "" : " ") + (GLYPHS[it] ?? `$${it}`)).join("");
      const element = html(
        "button",
        { type: "button", value: id, tabindex: -1, "aria-disabled": flaw !== undefined && "true" },
        !isReply && number && html("span", { class: "number" }, number),
        (name ? moveName(name, outline.description) : say(edits ? "edit" : "remark")) + signs,
        blame &&
          html("span", { class: `blame ${blame}` }, signs ? ` (${BLAMES[blame]})` : BLAMES[blame]),
      );
      block.append((this.#buttons[id] = element));
    }
    remark("comment", this.#isWhole && comment);
    remark("error", flaw && explained(flaw));
  }
}

/**
 * @param {string} name
 * @param {Description} [description] with which a bare column is called one, so as not to run into the move's number
 * @returns {string}
 */
export function moveName(name, description) {
  if (description?.look === "drops" && /^\d$/.test(name)) return say("column", name);
  return ["pass", "swap"].includes(name) ? called(name) : name;
}
