// What the server does besides running engines. `games.rs` is the other end.

import { Lost, Refusal } from "./engine.js";
import { say } from "./language.js";

/** @import { Game } from "./game.js" */
/** @import { Side } from "./messages.js" */
/** @typedef {{ game: Game, human: Side | null }} Opened */
/** @typedef {{ captions: string[], cut: boolean }} Listing */

/** The server may hang up on more without a word. */
const LARGEST_MIB = 8;

/**
 * @template T
 * @param {string} path
 * @param {Blob} body
 * @returns {Promise<T>}
 */
async function post(path, body) {
  if (body.size > LARGEST_MIB << 20) throw new Refusal(say("tooLarge", LARGEST_MIB));
  const response = await fetch(path, { method: "POST", body }).catch(() => null);
  if (!response || response.status === 403) throw new Lost(say("serverGone"));
  if (!response.ok) throw new Refusal(await response.text());
  const reply = await response.json();
  if ("Err" in reply) throw new Refusal(reply.Err);
  return reply.Ok;
}

/**
 * @param {unknown} value
 * @returns {Blob}
 */
function json(value) {
  return new Blob([JSON.stringify(value)], { type: "application/json" });
}

/**
 * Reads a record, or a position of the game `present`. A file of several games needs an `index`.
 * @param {Blob} file
 * @param {Game} present
 * @param {number} [index]
 * @returns {Promise<{ game: Opened } | { list: Listing }>}
 */
export function readRecord(file, present, index) {
  const query = new URLSearchParams({ game: present.name, ...present.options });
  if (index !== undefined) query.set("index", String(index));
  return post(`open?${query}`, file);
}

/**
 * @param {Game} game
 * @param {"pgn" | "sgf"} format
 * @returns {Promise<string>}
 */
export function writeRecord(game, format) {
  return post("save", json({ [format]: game }));
}

/**
 * @param {Game} game
 * @param {number} stones
 * @returns {Promise<Game>}
 */
export function withHandicap(game, stones) {
  return post("handicap", json([game, stones]));
}
