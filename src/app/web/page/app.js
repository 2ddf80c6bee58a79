// What the screens share: the open game, the two engines, and the cycle from a change to the page.

import { fill, html } from "./dom.js";
import { Engine, Lost, Refusal } from "./engine.js";
import { Referee } from "./referee.js";
import { Shelf, newId, nextVersion, summaryOf } from "./shelf.js";
import { remember } from "./state.js";
import { ROOT, Study } from "./study.js";

/** @import { Catalogue, Position, Request } from "./referee.js" */
/** @import { Mode, State } from "./state.js" */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(position: Position, signal: AbortSignal) => Promise<void>} show Draws the position,
 *   and does whatever it calls for, until the next change aborts `signal`.
 * @property {(steps: number) => void} step what the arrow keys, Home and End do
 * @property {(event: KeyboardEvent) => boolean} [key] for any other, which says whether it took it
 */

export class App {
  element = html("main");
  /** It is `null` from a change until the referee has answered. */
  position = /** @type {Position | null} */ (null);
  /** The last position that was drawn. */
  shown = /** @type {Position | null} */ (null);
  /** These three are set before any screen is made. */
  catalogue = /** @type {Catalogue} */ ({});
  state = /** @type {State} */ ({});
  study = /** @type {Study} */ ({});
  /** The node on the board, and the last of the line that the arrow keys follow. */
  node = ROOT;
  tip = ROOT;
  /** The number of reasons for a game to wait, such as a dialog or a slow server. */
  holds = 0;
  /** Whether the server or an engine is failing to answer. */
  isCutOff = false;
  /** @type {Partial<Record<Mode, Screen>>} */
  screens = {};
  /** It tells `change` at each change, `health` when `isCutOff` is set, and `trouble` with an error. */
  events = new EventTarget();
  /** The referee never searches, so it answers at once. */
  referee = new Referee(new Engine("referee", (error) => this.report(error)));
  searcher = new Engine("engine", (error) => this.report(error));
  shelf = new Shelf((message) => this.report(new Warning(message)));
  /** It settles once the games of an older format are on the shelf. */
  migration = Promise.resolve();
  #work = new AbortController();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The referee's run in which the game was opened. */
  #run = -1;
  /** Whether this page has given the game its id on the shelf. */
  #ownsId = false;

  /** @returns {Screen | undefined} */
  get screen() {
    return this.screens[this.state.mode];
  }

  /** @returns {AbortSignal} aborted by the next change */
  get signal() {
    return this.#work.signal;
  }

  /** Ends the work on the last position. */
  #interrupt() {
    this.#work.abort();
    this.#work = new AbortController();
    this.position = null;
    this.element.ariaBusy = "true";
  }

  /**
   * Makes the `change`, and shows the result.
   * @param {(state: State) => unknown} [change]
   */
  update(change) {
    this.#interrupt();
    change?.(this.state);
    this.state.way = this.study.wayTo(this.node);
    remember(this.state);
    this.events.dispatchEvent(new Event("change"));
    this.attempt(this.#show(this.signal));
  }

  /**
   * @param {number} node
   * @param {number} tip the line to stay in, if the node is on it
   */
  #place(node, tip = this.tip) {
    const { study } = this;
    const stays = study.isOpen(tip) && study.path(tip).includes(node);
    [this.node, this.tip] = [node, study.lineEnd(stays ? tip : node)];
  }

  /**
   * @param {number} node
   * @param {number} tip a node of the line to go on in
   */
  goTo(node, tip = node) {
    this.update(() => this.#place(node, tip));
  }

  /** @param {number} steps how far to go along the line */
  step(steps) {
    const [line, { depth, children }] = [this.study.path(this.tip), this.study.nodes[this.node]];
    const node = line[Math.max(0, Math.min(depth + steps, line.length - 1))];
    if (node !== this.node) return this.goTo(node, this.tip);
    // What was tried after the game's last move is one step further.
    const next =
      steps === 1 && this.state.mode !== "play" && children.find((id) => this.study.isOpen(id));
    if (next) this.goTo(next);
  }

  /**
   * Play shows the game itself, so a variation is set aside until the other screens are back.
   * @param {Mode} mode
   */
  enter(mode) {
    const { study, node } = this;
    this.update((state) => {
      if (mode === "play") {
        if (!study.isInGame(node)) state.aside = study.wayTo(node);
        this.#place(study.end, study.end);
      } else if (state.aside) {
        this.#place(study.follow(state.aside));
        state.aside = null;
      }
      state.mode = mode;
    });
  }

  /**
   * Makes the game and its clock wait.
   * @returns {() => void} what lets them go on
   */
  hold() {
    const change = (/** @type {number} */ count) => {
      this.holds += count;
      if (this.state.mode === "play") this.update();
    };
    change(1);
    return () => change(-1);
  }

  /**
   * Does some `work` on the open game, after all that was asked for before it.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T>}
   */
  inTurn(work) {
    const result = this.#queue.then(async () => {
      if (this.#run !== this.referee.engine.run && this.state.record) await this.#open(this.state);
      return work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * Gives the referee the game of `state`.
   * @param {State} state
   * @returns {Promise<void>}
   */
  async #open(state) {
    await this.referee.send(new Blob([state.record]));
    this.#adopt(state, await this.referee.change({ do: "open", options: { Game: state.game } }));
    this.#place(this.study.follow(state.way), ROOT);
  }

  /**
   * @param {State} state
   * @param {Awaited<ReturnType<Referee["change"]>>} reply
   */
  #adopt(state, { node, outline }) {
    // Nothing that was begun for the last game may touch this one.
    if (state !== this.state) this.#interrupt();
    // Its clock has run since its last move.
    if (state !== this.state && this.state.clock && this.#ownsId) this.shelve();
    this.#ownsId &&= state === this.state;
    [this.state, this.study, this.#run] = [state, new Study(outline), this.referee.engine.run];
    state.game = outline.options.Game;
    this.#place(node, node);
  }

  /**
   * Goes on with a game from the shelf, or from before a reload.
   * @param {State} state
   * @returns {Promise<void>}
   */
  async resume(state) {
    await this.inTurn(() => this.#open(state));
    this.update();
  }

  /**
   * Replaces the game, unless the engine refuses the new one.
   * @param {(referee: Referee) => ReturnType<Referee["change"]>} open
   * @param {(study: Study) => State} stateFor
   * @param {boolean} isKept whether it goes on the shelf before anything is done to it
   * @returns {Promise<void>}
   */
  async begin(open, stateFor, isKept) {
    await this.inTurn(async () => {
      const reply = await open(this.referee);
      this.#adopt(stateFor(new Study(reply.outline)), reply);
      this.state.record = await this.referee.save();
      if (isKept) this.shelve();
    });
    this.update();
  }

  /**
   * Changes the game, and keeps it. The page is not drawn again.
   * @param {Request} request
   * @returns {Promise<number | null>} the node that the change leads to, or `null` if the game is no longer open
   */
  revise(request) {
    const [{ state }, run] = [this, this.#run];
    const way = request.node === undefined ? null : this.study.wayTo(request.node);
    return this.inTurn(async () => {
      if (state !== this.state) return null;
      const renewed = way && run !== this.#run ? { node: this.study.follow(way) } : {};
      const { node, outline } = await this.referee.change({ ...request, ...renewed });
      this.study = new Study(outline);
      this.#place(this.study.isOpen(this.node) ? this.node : node);
      state.record = await this.referee.save();
      this.shelve();
      return node;
    });
  }

  /**
   * Changes the game, and shows the result.
   * @param {Request} request
   * @param {(node: number) => unknown} [show] by default, it goes to the node that the change leads to
   */
  edit(request, show = (node) => this.goTo(node)) {
    this.#interrupt();
    const onRefusal = (/** @type {Error} */ error) => {
      if (error instanceof Refusal) this.update();
      throw error;
    };
    this.attempt(this.revise(request).then((node) => node === null || show(node), onRefusal));
  }

  /**
   * Puts the game on the shelf. Each page writes under an id of its own, and then deletes the copy that it began from. So two tabs
   * with one game never overwrite each other.
   */
  shelve() {
    const { state, study, shelf } = this;
    const old = state.shelved;
    const [id, version] = [old && this.#ownsId ? old.id : newId(), nextVersion(old?.version)];
    [state.shelved, this.#ownsId] = [{ id, version }, true];
    remember(state);
    const kept = { ...state, way: study.wayTo(study.end), aside: null };
    const put = shelf.put({ id, version, summary: summaryOf(study), state: kept });
    if (old && old.id !== id) put.then((isKept) => isKept && shelf.remove(old));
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

  /** @param {Error} error */
  report(error) {
    // Nothing can be played, so the clock must not run.
    if (error instanceof Lost) this.#work.abort();
    this.events.dispatchEvent(new CustomEvent("trouble", { detail: error }));
  }

  /**
   * @param {number} node
   * @param {string[]} [moves] further ones, which the game does not get
   * @returns {Promise<Position>}
   */
  look(node, moves) {
    return this.inTurn(() => this.referee.view(this.study.outline, node, moves));
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #show(signal) {
    const position = await this.inTurn(() => {
      signal.throwIfAborted();
      return this.referee.view(this.study.outline, this.node);
    });
    const { screen } = this;
    if (signal.aborted || !screen) return;
    this.position = this.shown = position;
    this.element.ariaBusy = "false";
    if (!screen.element.isConnected) fill(this.element, screen.element);
    await screen.show(position, signal);
  }
}

/** Trouble that stays in view until it is dismissed. */
export class Warning extends Error {}
