// From an exercise to its lesson, by the engine's own searches.

import { Refusal } from "../engine.js";
import { called, say } from "../language.js";
import { setupOf } from "../referee.js";
import { search, solve } from "../search.js";
import { moveName } from "../widgets/moves.js";
import { depthFirstLesson } from "./depth-first.js";
import { simulates, simulationsOf, sortedGame } from "./exercise.js";
import { inWords } from "./lesson.js";
import { simulationLesson } from "./simulations.js";

/** @import { Engine, Setup } from "../engine.js" */
/** @import { Position } from "../referee.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Lesson } from "./lesson.js" */

/** No typed tree is deeper. */
const WHOLE_TREE = 64;
/** The solver gets this many milliseconds for the position, and if that is enough, as many for each move. */
const SOLVING_TIME = 150;

/**
 * @param {string[]} remarks
 * @param {string} kind
 * @returns {any[]}
 */
function itemsOf(remarks, kind) {
  return remarks
    .filter((it) => it.startsWith(`${kind} `))
    .map((it) => JSON.parse(it.slice(kind.length)));
}

export class Tracer {
  #engine;
  #exercise;
  #signal;

  /**
   * @param {Engine} engine
   * @param {Exercise} exercise
   * @param {AbortSignal} signal
   */
  constructor(engine, exercise, signal) {
    this.#engine = engine;
    this.#exercise = exercise;
    this.#signal = signal;
  }

  /**
   * @param {Position} root
   * @returns {Promise<{ lesson: Lesson, remark: string }>} The remark goes beside the settings.
   */
  trace(root) {
    if (root.view.result !== "none") throw new Refusal(say("nothingToSearch"));
    return simulates(this.#exercise) ? this.#simulate(root) : this.#walk(root);
  }

  /**
   * @param {Setup} setup
   * @param {string} limits
   * @returns {ReturnType<typeof search>}
   */
  #search(setup, limits) {
    const { algorithm, exploration, isReversed, seed } = this.#exercise;
    const options = {
      Algorithm: algorithm,
      Exploration: String(exploration),
      "Move Order": isReversed ? "right-to-left" : "left-to-right",
      Seed: String(seed),
    };
    return search(this.#engine, setup, { limits, options, signal: this.#signal });
  }

  /**
   * @param {Setup} setup
   * @param {string} limits
   * @returns {Promise<string[] | null>} its remarks, unless the engine refuses so long a search
   */
  async #tryTrace(setup, limits) {
    try {
      return (await this.#search(setup, `trace ${limits}`)).remarks;
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  /**
   * @param {Position} root
   * @returns {Promise<{ lesson: Lesson, remark: string }>}
   */
  async #walk({ setup, view, description }) {
    const { depth: wanted, isReversed, isTyped, algorithm } = this.#exercise;
    const isTree = description.look === "tree";
    const isSolved = !isTree && (await this.#tryTrace(setup, "solve depth 1")) !== null;
    /** @type {string[] | null} */
    let remarks = null;
    let depth = isTree ? WHOLE_TREE : wanted;
    while (
      depth > 1 &&
      !(remarks = await this.#tryTrace(setup, `${isSolved ? "solve" : ""} depth ${depth}`))
    )
      depth--;
    remarks ??= (await this.#search(setup, `trace ${isSolved ? "solve" : ""} depth 1`)).remarks;

    const leaves = isTree ? "typed" : isSolved ? "solved" : "estimated";
    const max = called(description.sides[view.turn - 1]);
    const lesson = depthFirstLesson(itemsOf(remarks, "node"), { leaves, depth, isReversed, max });
    if (!isTree) return { lesson, remark: depth < wanted ? say("shallower", wanted, depth) : "" };
    if (!isTyped || algorithm === "minimax") return { lesson, remark: "" };
    const count = async (/** @type {Setup} */ it) =>
      (await this.#search(it, `depth ${WHOLE_TREE}`)).report.nodes;
    const sorted = [true, false].map((isBest) =>
      setupOf({ Game: sortedGame(this.#exercise, isBest) }),
    );
    return {
      lesson,
      remark: say(
        "orderWorth",
        ...(await Promise.all([setup, ...sorted].map(count))),
        lesson.nodes.length,
      ),
    };
  }

  /**
   * @param {Position} root
   * @returns {Promise<{ lesson: Lesson, remark: string }>}
   */
  async #simulate(root) {
    const [{ setup, view, description }, { algorithm, exploration }] = [root, this.#exercise];
    const asked = simulationsOf(this.#exercise);
    const { best, remarks } = await this.#search(setup, `trace nodes ${asked}`);
    const lesson = simulationLesson({
      ...{ algorithm, asked, best, moves: view.moves, weight: exploration / 100 },
      simulations: itemsOf(remarks, "simulation"),
      briefs: itemsOf(remarks, "brief"),
      sides: description.sides.map(called),
      truths: algorithm === "montecarlo" ? await this.#truths(root) : new Map(),
    });
    if (description.look === "tree") lesson.legend += ` ${say("signsLegend")}`;
    if (algorithm !== "mcts") return { lesson, remark: "" };
    const textbook = new Tracer(
      this.#engine,
      { ...this.#exercise, algorithm: "uct" },
      this.#signal,
    );
    const { best: other } = await textbook.#search(setup, `nodes ${asked}`);
    const name = moveName(view.moves.find(({ move }) => move === other)?.name ?? other);
    return { lesson, remark: say("tunedDiffers", asked, inWords(name)) };
  }

  /**
   * @param {Position} root
   * @returns {Promise<Map<string, number>>}
   */
  async #truths({ setup, view }) {
    const [truths, request] = [
      new Map(),
      { byMargin: false, time: SOLVING_TIME, signal: this.#signal },
    ];
    for (const { move } of (await solve(this.#engine, setup, request)) ? view.moves : []) {
      const line = await solve(this.#engine, setup, { ...request, only: move });
      if (!line) break;
      truths.set(move, line.expected);
    }
    return truths;
  }
}
