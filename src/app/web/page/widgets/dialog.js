// A modal dialog, which shows what went wrong in it.

import { fill, html } from "../dom.js";
import { Lost, Refusal } from "../engine.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";

export class Dialog {
  body = html("div", { class: "stack" });
  #error = html("p", { class: "error", role: "alert" });
  #element;

  /** @param {string} title */
  constructor(title) {
    const close = iconButton("close", say("close"), () => this.close());
    const top = html("div", { class: "row spread" }, html("h2", {}, title), close);
    this.#element = html("dialog", { "aria-label": title }, top, this.#error, this.body);
    this.#element.addEventListener("close", () => this.#element.remove());
  }

  /** @returns {boolean} */
  get isOpen() {
    return this.#element.open;
  }

  show() {
    document.body.append(this.#element);
    this.#element.showModal();
  }

  close() {
    this.#element.close();
  }

  /**
   * @param {() => Promise<unknown>} work
   * @returns {Promise<void>}
   */
  async attempt(work) {
    fill(this.#error);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Lost || error instanceof Refusal)) throw error;
      fill(this.#error, error.message).scrollIntoView({ block: "nearest" });
    }
  }
}
