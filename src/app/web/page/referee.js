// The engine that keeps the rules, so that the page need not know them.

import { Refusal } from "./engine.js";

/** @import { Engine, Setup } from "./engine.js" */
/** @import { Count, Description, Result, View } from "./messages.js" */

/**
 * All that is shown of a position.
 * @typedef {object} Position
 * @property {Setup} setup
 * @property {Description} description
 * @property {View} view
 * @property {number[]} prisoners those that each side has taken, where that counts
 * @property {Result} verdict the result as people would agree on it
 * @property {Count | null} count
 */

/**
 * What the engine offers.
 * @typedef {object} Catalogue
 * @property {Description[]} games
 * @property {Description} first the game that it starts on
 * @property {Record<string, { start: string, choices: string[] }>} options
 */

export class Referee {
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * @param {Setup | null} setup
   * @param {string[]} queries
   * @returns {Promise<string[]>}
   */
  async #query(setup, ...queries) {
    const commands = [...queries.map((query) => `query ${query}`), "isready"];
    const lines = await this.#engine.ask(setup, commands, "readyok");
    return lines.filter((line) => line.startsWith("response")).map((line) => line.slice(9));
  }

  /** @returns {Promise<Catalogue>} */
  async catalogue() {
    /** @type {Catalogue["options"]} */
    const options = {};
    for (const line of await this.#engine.ask(null, ["ugi"], "ugiok")) {
      const [, name, values] = /^option name (.+) type \w+ default (.*)/.exec(line) ?? [];
      const [start, ...choices] = values?.split(" var ") ?? [];
      if (name) options[name] = { start, choices };
    }
    const [games, first] = await this.#query(null, "games", "game");
    return { games: JSON.parse(games), first: JSON.parse(first), options };
  }

  /**
   * @param {Setup} setup
   * @returns {Promise<Position>}
   */
  async look(setup) {
    const [description, json, taken] = await this.#query(setup, "game", "view", "prisoners");
    /** @type {View} */
    const view = JSON.parse(json);
    if (view.board) view.board.cells = [...view.board.cells];
    const [verdict, count] =
      view.result === "none" ? ["none", "null"] : await this.#query(setup, "verdict", "count");
    return {
      setup,
      description: JSON.parse(description),
      view,
      prisoners: taken ? taken.split(" ").map(Number) : [],
      verdict: /** @type {Result} */ (verdict),
      count: JSON.parse(count),
    };
  }

  /**
   * The names that people give to a line of `moves` from `position`.
   * @param {Position} position
   * @param {string[]} moves
   * @returns {Promise<string[]>}
   */
  async name({ setup, view }, moves) {
    const [record] = await this.#query(after(setup, moves), "record");
    return record.split(" ").slice(view.played.length);
  }

  /**
   * The move that someone has typed, in any notation that the engine reads.
   * @param {Position} position
   * @param {string} text
   * @returns {Promise<string>}
   */
  async read({ setup, view }, text) {
    const [played] = await this.#query(after(setup, text.trim().split(/\s+/)), "played");
    const [move, ...more] = played.split(" ").slice(view.played.length);
    if (!move || more.length > 0) throw new Refusal(`'${text}' is not one move`);
    return move;
  }

  /**
   * The FENs of the game's other starts.
   * @param {Setup} setup
   * @returns {Promise<string[]>}
   */
  async starts(setup) {
    return JSON.parse((await this.#query(setup, "starts"))[0]);
  }
}

/**
 * @param {Setup} setup
 * @param {string[]} moves
 * @returns {Setup}
 */
export function after(setup, moves) {
  return { ...setup, position: [setup.position, ...moves].join(" ") };
}
