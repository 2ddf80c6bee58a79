// A link that carries an exercise and its step. All of it is after the `#`, so it suits any run of the server.

import { Refusal } from "../engine.js";
import { say } from "../language.js";
import { newState } from "../state.js";
import {
  ALGORITHMS,
  MOST_DEPTH,
  MOST_EXPLORATION,
  SIMULATIONS,
  USUAL_EXERCISE,
  USUAL_TERMS,
  readTree,
} from "./exercise.js";

/** @import { App } from "../app.js" */
/** @import { Setup } from "../engine.js" */
/** @import { Referee } from "../referee.js" */
/** @import { Exercise } from "./exercise.js" */

const MARK = "#learn&";
/** A link that has been cut short lacks this. */
const END = "&end";
/** What the names of a game's options begin with. */
const OPTION = "option.";
const TERMS = /** @type {(keyof typeof USUAL_TERMS)[]} */ (Object.keys(USUAL_TERMS));

/**
 * @param {Exercise} exercise
 * @param {Setup} setup the position on the board
 * @returns {string}
 */
export function linkTo(exercise, { options, position }) {
  const fields = new URLSearchParams(TERMS.map((name) => [name, String(exercise[name])]));
  if (!exercise.isTyped) {
    fields.delete("tree");
    fields.set("position", position);
    for (const [name, value] of Object.entries(options)) fields.set(OPTION + name, value);
  }
  return location.origin + location.pathname + MARK + fields + END;
}

/**
 * @param {string} text
 * @returns {boolean}
 */
export function isLink(text) {
  return /^\S*#learn&/.test(text.trim());
}

/**
 * @param {URLSearchParams} fields
 * @returns {Exercise}
 */
function exerciseOf(fields) {
  const read = (/** @type {keyof typeof USUAL_TERMS} */ name) => {
    const [text, usual] = [fields.get(name), USUAL_TERMS[name]];
    if (text === null || typeof usual === "string") return [name, text ?? usual];
    const form = typeof usual === "boolean" ? /^(true|false)$/ : /^(0|[1-9]\d{0,8})$/;
    if (!form.test(text)) throw new Refusal(say("badLink"));
    return [name, JSON.parse(text)];
  };
  /** @type {Exercise} */
  const exercise = { ...USUAL_EXERCISE, ...Object.fromEntries(TERMS.map(read)) };
  const { algorithm, simulations, depth, exploration } = exercise;
  const isOffered = ALGORITHMS.includes(algorithm) && SIMULATIONS.includes(simulations);
  if (!isOffered || depth < 1 || depth > MOST_DEPTH || exploration > MOST_EXPLORATION)
    throw new Refusal(say("badLink"));
  return { ...exercise, ...readTree(exercise.tree) };
}

/**
 * @param {App} app
 * @param {string} link
 * @returns {Promise<void>}
 */
export async function followLink(app, link) {
  const fields = new URLSearchParams(link.trim().split(MARK)[1]);
  if (!link.trim().endsWith(END)) throw new Refusal(say("badLink"));
  const learn = exerciseOf(fields);
  if (learn.isTyped) return app.update((state) => Object.assign(state, { learn, mode: "learn" }));
  const [isPosition, fen = null, moves = ""] =
    /^position (?:startpos|fen (.*?))(?: moves (.*))?$/.exec(fields.get("position") ?? "") ?? [];
  const own = [...fields].filter(([name]) => name.startsWith(OPTION));
  const options = Object.fromEntries(
    own.map(([name, value]) => [name.slice(OPTION.length), value]),
  );
  if (!isPosition || !options.Game) throw new Refusal(say("badLink"));
  const open = (/** @type {Referee} */ referee) =>
    referee.change({ do: "new", options, fen, moves: moves.split(" ").filter(Boolean) });
  await app.begin(open, () => ({ ...newState([null, null], learn), mode: "learn" }), false);
}
