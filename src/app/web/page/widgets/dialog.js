// A modal dialog, which shows what went wrong in it.

import { button, enable, fill, html } from "../dom.js";
import { Lost, Refusal } from "../engine.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";

/** Milliseconds. */
const DOUBLE_TAP = 350;

export class Dialog {
  body = html("div", { class: "stack" });
  #error = html("p", { class: "error", role: "alert" });
  #element;

  /**
   * @param {string} title
   * @param {() => void} [onClose]
   */
  constructor(title, onClose) {
    const close = iconButton("close", say("close"), () => this.close());
    const top = html("div", { class: "row spread" }, html("h2", {}, title), close);
    this.#element = html("dialog", { "aria-label": title }, top, this.#error, this.body);
    this.#element.addEventListener("close", () => {
      onClose?.();
      this.#element.remove();
    });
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

/**
 * Asks before something that a slip of the finger must not do.
 * @param {string} question
 * @param {string} deed the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function confirm(question, deed) {
  return new Promise((resolve) => {
    const dialog = new Dialog(question, () => resolve(false));
    const goAhead = () => {
      resolve(true);
      dialog.close();
    };
    const cancel = button(() => dialog.close(), { autofocus: true }, say("cancel"));
    const yes = button(goAhead, { class: "primary" }, deed);
    // The second tap of a double one may land on the button.
    enable(yes, false);
    setTimeout(() => enable(yes, true), DOUBLE_TAP);
    fill(dialog.body, html("div", { class: "row end" }, cancel, yes));
    dialog.show();
  });
}
