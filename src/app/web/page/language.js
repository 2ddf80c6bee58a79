// The page's words, in English or Korean.

import { withParticle } from "./particles.js";
import { ERRORS } from "./phrases/errors.js";
import { GAME_PHRASES, NAMES } from "./phrases/game.js";
import { LEARN_PHRASES } from "./phrases/learn.js";
import { PAGE_PHRASES } from "./phrases/page.js";
import { STUDY_PHRASES } from "./phrases/study.js";
import { recalled } from "./preferences.js";

const PHRASES = { ...STUDY_PHRASES, ...GAME_PHRASES, ...LEARN_PHRASES, ...PAGE_PHRASES };

/** @typedef {keyof typeof PHRASES} Phrase */

/** The one that was chosen, or else the browser's. */
export const language = (recalled("localStorage", "language") ?? navigator.language).startsWith(
  "ko",
)
  ? "ko"
  : "en";
const column = language === "ko" ? 1 : 0;

/**
 * A phrase, with `details` in place of {0}, {1} and so on. `{0 move}` counts: 1 move, 2 moves.
 * In Korean, `{0|을}` adds the form of that particle which suits the detail.
 * @param {Phrase} phrase
 * @param {(string | number)[]} details
 * @returns {string}
 */
export function say(phrase, ...details) {
  const places = /\{(\d)(?: ([^}]+)|\|([^}]+))?\}/g;
  return PHRASES[phrase][column].replace(places, (_, index, noun, particle) => {
    const detail = details[index];
    if (particle) return withParticle(String(detail), particle);
    return noun ? `${detail} ${noun}${detail === 1 ? "" : "s"}` : String(detail);
  });
}

/**
 * An error of the engine's, in the page's language. Its causes follow one another after colons. One
 * that is not known, such as that of a library user's game, stays as it is.
 * @param {string} message
 * @returns {string}
 */
export function explained(message) {
  const translate = (/** @type {string} */ cause) => {
    for (const [english, korean] of ERRORS) {
      const pattern = english.replace(/[()$.*+?[\]]/g, "\\$&").replaceAll("{}", "(.+?)");
      const found = new RegExp(`^${pattern}$`).exec(cause);
      if (found) return korean.replace(/\{(\d)\}/g, (_, index) => called(found[Number(index) + 1]));
    }
    return cause;
  };
  return language === "ko" ? message.split(": ").map(translate).join(": ") : message;
}

/**
 * What people call something that the engine names. A library user's names stay as they are.
 * @param {string} name
 * @returns {string}
 */
export function called(name) {
  return Object.hasOwn(NAMES, name) ? NAMES[name][column] : name;
}

/**
 * What people call a choice of one of a game's options.
 * @param {string} option
 * @param {string} choice
 * @returns {string}
 */
export function choiceCalled(option, choice) {
  return NAMES[`${option}=${choice}`]?.[column] ?? choice;
}

/**
 * @param {number} number
 * @param {number} digits
 * @returns {string}
 */
export function signed(number, digits = 0) {
  const text = Math.abs(number).toFixed(digits);
  return Number(text) === 0 ? text : (number > 0 ? "+" : "−") + text;
}
