// What a teacher takes away: a step as a picture, an exercise with its answer on paper, and a link.

import { button, fill, html, set, svg } from "../dom.js";
import { called, say } from "../language.js";
import { Dialog } from "../widgets/dialog.js";
import { linkFields, download } from "../widgets/save.js";
import { drawTree } from "./drawing.js";
import { table } from "./figures.js";

/** @import { Exercise } from "./exercise.js" */
/** @import { Lesson, TreeNode } from "./lesson.js" */

/**
 * @typedef {object} Subject
 * @property {Lesson} lesson
 * @property {Exercise} exercise
 * @property {Map<number, boolean>} folds
 * @property {string} link
 * @property {HTMLElement | null} board a picture of the root's position
 */

/** The style sheet's properties that a file must carry itself. */
const STYLES =
  "fill stroke stroke-width stroke-dasharray stroke-linejoin font-size font-weight text-anchor dominant-baseline".split(
    " ",
  );
/** A PNG has this many pixels for each of the picture's, unless a side would pass the most that browsers allow. */
const SHARPNESS = 3;
const LONGEST_SIDE = 16_000;

/**
 * A picture in the light theme, which needs no style sheet.
 * @param {Subject} subject
 * @param {number} step
 * @param {TreeNode} [current]
 * @param {boolean} [isPractice]
 * @returns {SVGSVGElement}
 */
function picture({ lesson, folds }, step, current, isPractice) {
  const { layers, box } = drawTree(lesson, step, { folds, current, isPractice });
  const scene = svg("g", { class: "scene" }, ...layers);
  const { width, height } = box;
  const element = svg(
    "svg",
    { viewBox: Object.values(box).join(" "), width, height, "font-family": "sans-serif" },
    scene,
  );
  const holder = document.body.appendChild(html("div", { class: "canvas handout" }, element));
  const parts = [...scene.querySelectorAll("path, rect, text")];
  const styles = parts.map((it) => {
    const style = getComputedStyle(it);
    return Object.fromEntries(STYLES.map((name) => [name, style.getPropertyValue(name)]));
  });
  parts.forEach((it, index) => set(it, styles[index]));
  holder.remove();
  element.prepend(
    svg("title", {}, lesson.steps[step]?.sentence),
    svg("rect", { ...box, fill: "white" }),
  );
  return element;
}

/**
 * @param {SVGSVGElement} element
 * @returns {Blob}
 */
function asSvg(element) {
  return new Blob([new XMLSerializer().serializeToString(element)], { type: "image/svg+xml" });
}

/**
 * @param {SVGSVGElement} element
 * @returns {Promise<Blob>}
 */
async function asPng(element) {
  const image = html("img", { src: URL.createObjectURL(asSvg(element)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = element.viewBox.baseVal;
  const scale = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(scale * width), Math.ceil(scale * height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * A typed tree is set whole. Of any other search, the next question is.
 * @param {Subject} subject
 * @returns {HTMLElement}
 */
function sheets(subject) {
  const { lesson, exercise, board } = subject;
  const { steps, isTyped, legend } = lesson;
  const next = steps.findIndex((it, index) => it.question && index > exercise.step);
  const answered = isTyped
    ? steps.length - 1
    : next < 0
      ? steps.findLastIndex((it) => it.question)
      : next;
  const { question, sentence, node, figures } = steps[answered];
  const order = say(exercise.isReversed ? "fromTheRight" : "fromTheLeft");
  const task =
    question?.prompt ??
    say(exercise.algorithm === "minimax" ? "taskMinimax" : "taskAlphaBeta", order);
  /** @type {(title: string, ...parts: import("../dom.js").Content[]) => HTMLElement} */
  const sheet = (title, ...parts) =>
    html("section", {}, html("h2", {}, `${called(exercise.algorithm)}: ${title}`), ...parts);
  return html(
    "div",
    { class: "sheets handout" },
    sheet(
      say("exercise"),
      html("p", {}, task),
      html("p", {}, legend),
      board,
      question ? picture(subject, answered - 1, question.at ?? node, true) : picture(subject, -1),
      question?.figures && table(question.figures()),
      question && html("p", {}, question.blanks.map(({ label }) => `${label} ______`).join("   ")),
    ),
    sheet(
      say("answer"),
      html("p", {}, sentence),
      picture(subject, answered, question && node),
      figures && table(figures()),
    ),
  );
}

/** @param {Subject} subject */
function print(subject) {
  document.querySelector(".sheets")?.remove();
  const element = document.body.appendChild(sheets(subject));
  addEventListener("afterprint", () => element.remove(), { once: true });
  window.print();
}

/** @param {Subject} subject */
export function handoutDialog(subject) {
  const dialog = new Dialog(say("takeAway"));
  const { algorithm, step } = subject.exercise;
  const now = () => picture(subject, step, subject.lesson.steps[step].node);
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const choice = (label, action) => button(() => dialog.attempt(async () => action()), {}, label);
  fill(
    dialog.body,
    html(
      "div",
      { class: "row" },
      choice("SVG", () => download(`${algorithm}-${step}.svg`, asSvg(now()))),
      choice("PNG", async () => download(`${algorithm}-${step}.png`, await asPng(now()))),
      choice(say("printExercise"), () => print(subject)),
    ),
    ...linkFields(dialog, say("linkToStep"), subject.link),
  );
  dialog.show();
}
