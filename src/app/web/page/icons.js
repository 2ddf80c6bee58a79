// The buttons' pictures, as strokes in a box of 20.

import { button, svg } from "./dom.js";

const PATHS = {
  first: "M5 4v12M15 4l-6 6 6 6",
  back: "M13 4l-6 6 6 6",
  next: "M7 4l6 6-6 6",
  last: "M15 4v12M5 4l6 6-6 6",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  flip: "M6 16V4M3 7l3-3 3 3M14 4v12M11 13l3 3 3-3",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5",
  unfold: "M10 3v6M4 16l6-7 6 7M10 9v8",
  close: "M5 5l10 10M15 5L5 15",
  theme: "M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5z",
  open: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  shelf: "M3 17h14M5 17V5M9 17V3M12 6l4 11",
  bin: "M4 6h12M8 6V3h4v3M6 6l1 11h6l1-11",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  sound: "M3 8v4h3l4 4V4L6 8zM13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10",
  save: "M10 3v10M6 9l4 4 4-4M3 13v4h14v-4",
};

/**
 * @param {keyof typeof PATHS} name
 * @returns {SVGSVGElement}
 */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => unknown} action
 * @returns {HTMLButtonElement}
 */
export function iconButton(name, label, action) {
  return button(action, { class: "quiet square", "aria-label": label, title: label }, icon(name));
}
