// All that a reload must bring back, and that the shelf keeps of a game.

import { USUAL_EXERCISE } from "./learn/exercise.js";
import { recalled, retain } from "./preferences.js";

/** @import { Exercise } from "./learn/exercise.js" */
/** @import { Side, Terms } from "./messages.js" */
/** @import { Way } from "./study.js" */

/** @typedef {{ algorithm: string, level: string } | null} Seat an engine, or `null` for a person */
/** @typedef {{ control: string, left: [number, number], increment: number }} Clock in milliseconds */
/** @typedef {"play" | "analyse" | "learn"} Mode */

/**
 * @typedef {object} State
 * @property {string} record the game with all its notes, as the engine last saved it
 * @property {string} game its name, such as `go:9`
 * @property {{ id: string, version: number } | null} shelved where it is on the shelf
 * @property {Terms | null} terms how it began, unless it came from a file
 * @property {[Seat, Seat]} seats
 * @property {Clock | null} clock
 * @property {number} seed
 * @property {Way} way to the position on the board
 * @property {Way | null} aside where Analyse was, while Play shows the game
 * @property {{ way: Way, comment: string } | null} draft what has been typed, until the record has it
 * @property {boolean} isReviewing
 * @property {boolean} isAnalysing
 * @property {boolean} isPaused
 * @property {boolean} isFlipped
 * @property {Mode} mode
 * @property {Exercise} learn
 */

/** A release that changes `State` takes another key, and converts what is under this one and on the shelf. */
const KEY = "plyad-state-2";
/** The record is kept apart, as it may be long and does not change at each step. */
const RECORD_KEY = `${KEY}-record`;

export const USUAL_SEAT = { algorithm: "auto", level: "medium" };

/**
 * @param {[Seat, Seat]} seats
 * @param {Exercise} [learn]
 * @returns {State}
 */
export function newState(seats, learn) {
  return {
    record: "",
    game: "",
    shelved: null,
    terms: null,
    seats,
    clock: null,
    seed: 1 + Math.floor(Math.random() * 2 ** 30),
    way: { depth: 0, turns: [] },
    aside: null,
    draft: null,
    isReviewing: false,
    isAnalysing: true,
    isPaused: false,
    isFlipped: false,
    mode: "play",
    learn: { ...USUAL_EXERCISE, ...learn },
  };
}

/** @returns {State | null} this tab's, as it was before a reload. A record that had no room is empty. */
export function recall() {
  const state = JSON.parse(recalled("sessionStorage", KEY) ?? "null");
  return state && { ...state, record: recalled("sessionStorage", RECORD_KEY) ?? "" };
}

let lastRecord = "";

/** @param {State} state */
export function remember({ record, ...rest }) {
  retain("sessionStorage", KEY, JSON.stringify(rest));
  if (record !== lastRecord) retain("sessionStorage", RECORD_KEY, (lastRecord = record));
}

/**
 * The side that is played against the engine, if one is.
 * @param {Pick<State, "seats">} state
 * @returns {Side | null}
 */
export function humanOf({ seats }) {
  return !seats[0] === !seats[1] ? null : seats[0] ? 2 : 1;
}

/**
 * @param {State["seats"]} seats
 * @returns {[string | null, string | null]} the names that a record gives the engines
 */
export function playersOf(seats) {
  const name = (/** @type {Seat} */ seat) =>
    seat && (humanOf({ seats }) ? "Plyad" : `Plyad ${seat.algorithm}`);
  return [name(seats[0]), name(seats[1])];
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === 1 ? 2 : 1;
}
