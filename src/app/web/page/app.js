// What the screens share: the state, the two engines, and the cycle from a change to the page.

import { fill, html } from "./dom.js";
import { Engine, Lost, Refusal } from "./engine.js";
import { setupOf } from "./game.js";
import { Referee } from "./referee.js";
import { lineOf, remember, retire, stepsShown } from "./state.js";

/** @import { Catalogue, Position } from "./referee.js" */
/** @import { Mode, State } from "./state.js" */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(position: Position, signal: AbortSignal) => Promise<void>} show Draws the position,
 *   and does whatever it calls for, until the next change aborts `signal`.
 * @property {(steps: number) => void} step what the arrow keys, Home and End do
 */

/**
 * The engines of one tab. The referee never searches, so it answers at once.
 * @param {(error: Lost) => void} onLost
 * @returns {{ referee: Referee, searcher: Engine }}
 */
export function connect(onLost) {
  const referee = new Referee(new Engine("referee", onLost));
  return { referee, searcher: new Engine("engine", onLost) };
}

export class App {
  element = html("main");
  /** It is `null` from a change until the referee has answered. */
  position = /** @type {Position | null} */ (null);
  /** The last position that was drawn. */
  shown = /** @type {Position | null} */ (null);
  /** @type {Partial<Record<Mode, Screen>>} */
  screens = {};
  /** It tells `change` at each change, and `trouble` with a `Lost` or a `Refusal`. */
  events = new EventTarget();
  #work = new AbortController();

  /**
   * @param {ReturnType<typeof connect>} engines
   * @param {Catalogue} catalogue
   * @param {State} state
   */
  constructor({ referee, searcher }, catalogue, state) {
    this.referee = referee;
    this.searcher = searcher;
    this.catalogue = catalogue;
    this.state = state;
  }

  /** @returns {Screen | undefined} */
  get screen() {
    return this.screens[this.state.mode];
  }

  /** @returns {AbortSignal} aborted by the next change */
  get signal() {
    return this.#work.signal;
  }

  /**
   * Ends the work on the last position, makes the `change`, and shows the result.
   * @param {(state: State) => unknown} [change]
   */
  update(change) {
    this.#work.abort();
    this.#work = new AbortController();
    change?.(this.state);
    this.position = null;
    this.element.ariaBusy = "true";
    remember(this.state);
    this.events.dispatchEvent(new Event("change"));
    this.attempt(this.#show(this.signal));
  }

  /** @param {State} state */
  replace(state) {
    this.#work.abort();
    retire(this.state);
    this.state = state;
    this.update();
  }

  /** @param {number} steps how far the cursor is to go along the line */
  step(steps) {
    const within = Math.max(0, Math.min(this.state.cursor + steps, lineOf(this.state).length));
    if (within !== this.state.cursor) this.update((state) => (state.cursor = within));
  }

  /**
   * Tells the user if `work` fails.
   * @param {Promise<unknown>} work
   */
  attempt(work) {
    work.catch((error) => {
      if (error instanceof Lost || error instanceof Refusal) this.report(error);
      else if (error.name !== "AbortError") throw error;
    });
  }

  /** @param {Lost | Refusal} error */
  report(error) {
    // Nothing can be played, so the clock must not run.
    if (error instanceof Lost) this.#work.abort();
    this.events.dispatchEvent(new CustomEvent("trouble", { detail: error }));
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #show(signal) {
    const { state, screen } = this;
    const position = await this.referee.look(setupOf(state.game, stepsShown(state)));
    if (signal.aborted || !screen) return;
    this.position = this.shown = position;
    this.element.ariaBusy = "false";
    if (!screen.element.isConnected) fill(this.element, screen.element);
    await screen.show(position, signal);
  }
}
