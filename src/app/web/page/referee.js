// The engine that keeps the rules and the game's tree, so that the page need not know them.

import { Engine, Refusal } from "./engine.js";
import { say } from "./language.js";

/** @import { Setup } from "./engine.js" */
/** @import { Description, Level, Outline, Sight, View } from "./messages.js" */

/** @typedef {Sight & { setup: Setup, description: Description }} Position all that is shown of one */
/** @typedef {{ do: string, node?: number } & Record<string, unknown>} Request one of `study` */

/**
 * What the engine offers.
 * @typedef {object} Catalogue
 * @property {Description[]} games
 * @property {Description} first the game that it starts on
 * @property {Level[]} levels
 * @property {Record<string, { start: string, choices: string[] }>} options
 */

const LARGEST_MIB = 8;
/** The bytes of a file that go in one command. */
const PIECE = 384 << 10;

export class Referee {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /**
   * @param {Setup | null} setup
   * @param {string[]} commands
   * @returns {Promise<any[]>} the JSON of each reply
   */
  async #ask(setup, ...commands) {
    const lines = await this.engine.ask(setup, [...commands, "isready"], "readyok");
    return lines
      .filter((line) => line.startsWith("response"))
      .map((line) => JSON.parse(line.slice(9)));
  }

  /** @returns {Promise<Catalogue>} */
  async catalogue() {
    /** @type {Catalogue["options"]} */
    const options = {};
    for (const line of await this.engine.ask(null, ["ugi"], "ugiok")) {
      const [, name, values] = /^option name (.+) type \w+ default (.*)/.exec(line) ?? [];
      const [start, ...choices] = values?.split(" var ") ?? [];
      if (name) options[name] = { start, choices };
    }
    const [games, first, levels] = await this.#ask(
      null,
      "query games",
      "query game",
      "query levels",
    );
    return { games, first, levels, options };
  }

  /**
   * A position that is no part of the open game.
   * @param {Setup} setup
   * @returns {Promise<Position>}
   */
  async look(setup) {
    const [description, view] = await this.#ask(setup, "query game", "query view");
    return { setup, description, view: spread(view), plies: view.played.length };
  }

  /**
   * The FENs of the game's other starts.
   * @param {Setup} setup
   * @returns {Promise<string[]>}
   */
  async starts(setup) {
    return (await this.#ask(setup, "query starts"))[0];
  }

  /**
   * @param {Request} request
   * @returns {Promise<any>}
   */
  async study(request) {
    // The server refuses a command with a control character, and JSON escapes only some of those.
    const json = JSON.stringify(request).replace(
      /\p{Cc}/gu,
      (it) => `\\u00${it.charCodeAt(0).toString(16)}`,
    );
    return (await this.#ask(null, `study ${json}`))[0];
  }

  /**
   * @param {Request} request one that opens a game or changes it
   * @returns {Promise<{ node: number, outline: Outline }>}
   */
  change(request) {
    return this.study(request);
  }

  /**
   * The position at a node of the open game, or after some `moves` from there.
   * @param {Outline} outline
   * @param {number} node
   * @param {string[]} moves
   * @returns {Promise<Position>}
   */
  async view({ description, options }, node, moves = []) {
    const sight = await this.study({ do: "view", node, moves });
    return {
      ...sight,
      description,
      view: spread(sight.view),
      setup: setupOf(options, sight.position),
    };
  }

  /**
   * The open game in its own format. One whose moves that cannot spell is kept as a saved game.
   * @returns {Promise<string>}
   */
  save() {
    return this.study({ do: "save" }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return this.study({ do: "save", format: "saved" });
    });
  }

  /**
   * Hands over the file that `list` and `open` then read.
   * @param {Blob} file
   * @returns {Promise<void>}
   */
  async send(file) {
    if (file.size > LARGEST_MIB << 20) throw new Refusal(say("tooLarge", LARGEST_MIB));
    const bytes = new Uint8Array(await file.arrayBuffer());
    for (let start = 0; start === 0 || start < bytes.length; start += PIECE) {
      const piece = Array.from(bytes.subarray(start, start + PIECE), (it) =>
        String.fromCharCode(it),
      );
      await this.study({ do: "data", base64: btoa(piece.join("")), more: start > 0 });
    }
  }
}

/**
 * Does some `work` with a referee of its own, which leaves the open game alone.
 * @template T
 * @param {(referee: Referee) => Promise<T>} work
 * @returns {Promise<T>}
 */
export function aside(work) {
  const engine = new Engine("referee", () => {});
  return work(new Referee(engine)).finally(() => engine.close());
}

/**
 * @param {View} view
 * @returns {View} with its cells in an array
 */
function spread(view) {
  if (view.board) view.board.cells = [...view.board.cells];
  return view;
}

/**
 * @param {Record<string, string>} options
 * @param {string} position
 * @returns {Setup} `Game` comes first in it, as that decides which other options there are
 */
export function setupOf(options, position = "position startpos") {
  return { options: { Game: options.Game, ...options }, position };
}

/**
 * @param {Setup} setup
 * @param {string[]} moves
 * @returns {Setup}
 */
export function after({ options, position }, moves) {
  const start = position.includes(" moves") ? position : `${position} moves`;
  return { options, position: [start, ...moves].join(" ") };
}
