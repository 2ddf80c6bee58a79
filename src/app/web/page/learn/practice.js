// The form in which a student does a step before seeing it.

import { button, field, fill, html, select, set } from "../dom.js";
import { say } from "../language.js";

/** @import { Question } from "./lesson.js" */

/**
 * @param {string} typed
 * @returns {string} as the picture would write it
 */
function standard(typed) {
  const text = typed
    .replace(/[\s≤≥+]/g, "")
    .replace(/inf(inity)?|oo|무한대?/i, "∞")
    .replace(/½/, ".5")
    .replace(/,(?=\d$)/, ".")
    .replaceAll(",", "")
    .replace("−", "-")
    .toUpperCase();
  return (text && Number.isFinite(Number(text)) ? String(Number(text)) : text).replace("-", "−");
}

export class Practice {
  #fields = html("div", { class: "blanks" });
  #verdict = html("p", { class: "answer", role: "status" });
  /** @type {Question["blanks"]} */
  #blanks = [];
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  #controls = [];
  /** The questions that have been answered, and those of them that were right at once. */
  #score = { asked: 0, right: 0, hasErred: false };

  /** @param {() => void} goOn what shows the step, once it is done or given up */
  constructor(goOn) {
    const finish = (/** @type {boolean} */ isRight) => {
      const [score, hadFocus] = [this.#score, this.#form.contains(document.activeElement)];
      score.asked++;
      score.right += Number(isRight && !score.hasErred);
      goOn();
      const text = `${isRight ? say("right") : ""} ${say("practiceScore", score.right, score.asked)}`;
      fill(set(this.#verdict, { class: "answer" }), text.trim());
      if (hadFocus) this.#controls[0]?.focus({ preventScroll: true });
    };
    const buttons = [
      html("button", { class: "primary" }, say("checkAnswer")),
      button(() => finish(false), {}, say("showAnswer")),
    ];
    this.#form.append(this.#fields, ...buttons);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#check()) finish(true);
    });
  }

  #form = html("form", { class: "row" });
  element = html("div", { class: "practice" }, this.#form, this.#verdict);

  begin() {
    this.#score = { asked: 0, right: 0, hasErred: false };
  }

  /** @param {Question} [question] */
  show(question) {
    this.#blanks = question?.blanks ?? [];
    this.#score.hasErred = false;
    this.#controls = this.#blanks.map(({ choices }) =>
      choices
        ? set(
            select(
              ["", ...choices].map((it) => [it, it]),
              "",
            ),
            { required: true },
          )
        : html("input", {
            required: true,
            autocomplete: "off",
            autocapitalize: "off",
            spellcheck: "false",
          }),
    );
    fill(
      this.#fields,
      ...this.#blanks.map(({ label }, index) => field(label, this.#controls[index])),
    );
    fill(
      set(this.#verdict, { class: "note" }),
      this.#blanks.some(({ label }) => label === "α") && say("typeInfinity"),
    );
    this.#form.hidden = !question;
  }

  /** @returns {boolean} whether all is right. If not, it explains the first mistake. */
  #check() {
    const answers = this.#controls.map(({ value }, index) =>
      this.#blanks[index].choices ? value : standard(value),
    );
    const wrong = this.#blanks.findIndex(({ right }, index) => !right.includes(answers[index]));
    this.#controls.forEach((it, index) => (it.ariaInvalid = String(index === wrong)));
    if (wrong < 0) return true;
    this.#score.hasErred = true;
    fill(set(this.#verdict, { class: "answer error" }), this.#blanks[wrong].why(answers[wrong]));
    this.#controls[wrong].focus();
    return false;
  }
}
