// All that a reload must bring back, and the ways in which it changes.

/** @import { Outlook } from "./analyse/review.js" */
/** @import { Game, Played, Step } from "./game.js" */
/** @import { Side } from "./messages.js" */

/** @typedef {{ algorithm: string, level: string } | null} Seat an engine, or `null` for a person */
/** @typedef {{ control: string, left: [number, number], increment: number }} Clock in milliseconds */
/** @typedef {"play" | "analyse" | "learn"} Mode */

/**
 * @typedef {object} LearnSettings what Learn shows
 * @property {string} algorithm
 * @property {boolean} isTyped whether it searches `tree`, or the position on the board
 * @property {string} tree
 * @property {number} depth
 * @property {number} simulations
 * @property {number} step
 * @property {string} subject the search that `step` counts in
 */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {[Seat, Seat]} seats
 * @property {Clock | null} clock
 * @property {number} seed
 * @property {{ at: number, steps: Step[] } | null} variation moves that are tried beside the game
 * @property {Pick<State, "variation" | "cursor"> | null} aside where Analyse was, while Play shows the game
 * @property {number} cursor the steps that are on the board
 * @property {Outlook[]} review one for the start and for each step, as far as it has come
 * @property {boolean} isReviewing
 * @property {boolean} isAnalysing
 * @property {boolean} isPaused
 * @property {boolean} isFlipped
 * @property {Mode} mode
 * @property {LearnSettings} learn
 */

/** A release that changes `State` takes another key, and converts what is under this one. */
const KEY = "plyad-state-1";

/**
 * @param {Game} game
 * @param {[Seat, Seat]} seats
 * @param {LearnSettings} [learn]
 * @returns {State}
 */
export function newState(game, seats, learn) {
  return {
    game,
    seats,
    clock: null,
    seed: 1 + Math.floor(Math.random() * 2 ** 30),
    variation: null,
    aside: null,
    cursor: game.steps.length,
    review: [],
    isReviewing: false,
    isAnalysing: true,
    isPaused: false,
    isFlipped: false,
    mode: "play",
    learn: learn ?? {
      algorithm: "alphabeta-plain",
      isTyped: false,
      tree: "((3,12,8),(2,4,6),(14,5,2))",
      depth: 2,
      simulations: 100,
      step: 0,
      subject: "",
    },
  };
}

/** @returns {State | null} this tab's, as it was before a reload */
export function recall() {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
}

/**
 * Keeps a game that is about to be replaced.
 * @param {State} state
 */
export function retire(state) {
  if (lineOf(state).length > 0) sessionStorage.setItem(`${KEY}-last`, JSON.stringify(state));
}

/**
 * The game that this tab last replaced, or else the last one of any other tab.
 * @param {State} present
 * @returns {State | null}
 */
export function lastGame(present) {
  const [own, other] = [sessionStorage.getItem(`${KEY}-last`), localStorage.getItem(KEY)].map(
    (text) => JSON.parse(text ?? "null"),
  );
  return own ?? (other?.seed === present.seed ? null : other);
}

/** @param {State} state */
export function remember(state) {
  const text = JSON.stringify(state);
  sessionStorage.setItem(KEY, text);
  if (state.game.steps.length > 0) localStorage.setItem(KEY, text);
}

/**
 * The side that is played against the engine, if one is.
 * @param {State} state
 * @returns {Side | null}
 */
export function humanOf({ seats }) {
  return !seats[0] === !seats[1] ? null : seats[0] ? 2 : 1;
}

/**
 * The steps that the cursor moves along.
 * @param {State} state
 * @returns {Step[]}
 */
export function lineOf({ game, variation }) {
  return variation ? [...game.steps.slice(0, variation.at), ...variation.steps] : game.steps;
}

/**
 * Makes the game its first `kept` steps and then `more`.
 * @param {State} state
 * @param {number} kept
 * @param {Step[]} more
 */
export function rewrite(state, kept, ...more) {
  state.game.steps.splice(kept, Infinity, ...more);
  state.game.ending = null;
  state.review.splice(kept + 1);
  state.variation = null;
  if (kept < (state.aside?.variation?.at ?? 0)) state.aside = null;
  state.cursor = state.game.steps.length;
}

/**
 * Tries a move at the cursor. Only an open game between people takes it for its own.
 * @param {State} state
 * @param {Played} step
 */
export function explore(state, step) {
  const { game, cursor, variation } = state;
  const isAt = (/** @type {Step[]} */ steps) => {
    const next = steps[cursor];
    return next && "move" in next && next.move === step.move;
  };
  const isCasual = !state.seats.some(Boolean) && !state.clock && !game.ending;
  if (isAt(lineOf(state))) {
    state.cursor += 1;
  } else if (isCasual && !variation && cursor === game.steps.length) {
    rewrite(state, cursor, step);
  } else {
    const at = cursorInGame(state);
    const steps = [...lineOf(state).slice(at, cursor), step];
    state.variation = at === cursor && isAt(game.steps) ? null : { at, steps };
    state.cursor += 1;
  }
}

/**
 * Leaves any variation for a step of the game: by default, the one that it began at.
 * @param {State} state
 * @param {number} [cursor]
 */
export function goToStep(state, cursor) {
  state.cursor = cursor ?? cursorInGame(state);
  state.variation = null;
}

/**
 * Play shows the game itself, so a variation is set aside until the other screens are back.
 * @param {State} state
 * @param {Mode} mode
 */
export function enter(state, mode) {
  const { variation, cursor } = state;
  if (mode === "play") {
    if (variation) state.aside = { variation, cursor };
    goToStep(state, state.game.steps.length);
  } else if (state.aside) {
    Object.assign(state, state.aside, { aside: null });
  }
  state.mode = mode;
}

/**
 * The steps that lead to the position on the board.
 * @param {State} state
 * @returns {Step[]}
 */
export function stepsShown(state) {
  return lineOf(state).slice(0, state.cursor);
}

/**
 * How many of those are the game's own.
 * @param {State} state
 * @returns {number}
 */
export function cursorInGame({ cursor, variation }) {
  return Math.min(cursor, variation?.at ?? cursor);
}
