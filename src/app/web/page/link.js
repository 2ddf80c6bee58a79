// A link that carries a game, or one of Learn's. All of it is after the `#`, which no server is sent.

import { Refusal } from "./engine.js";
import { say } from "./language.js";
import * as exercises from "./learn/link.js";
import { newState } from "./state.js";

/** @import { App } from "./app.js" */
/** @import { Referee } from "./referee.js" */
/** @import { State } from "./state.js" */

const MARK = "#game=";
/** The most bytes that a link may unpack to, which is what the engine opens. */
const LONGEST = 8 << 20;

/**
 * @param {string} text
 * @returns {boolean}
 */
export function isLink(text) {
  return /^\S*#game=/.test(text.trim()) || exercises.isLink(text);
}

/**
 * The whole tree of the game, and the way to the position on the board.
 * @param {State} state
 * @returns {Promise<string>}
 */
export async function linkTo({ game, record, way }) {
  const plain = new Blob([JSON.stringify({ game, record, way })]).stream();
  const packed = await new Response(
    plain.pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const digits = btoa(Array.from(new Uint8Array(packed), (it) => String.fromCharCode(it)).join(""));
  const safe = digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + MARK + safe;
}

/**
 * @param {string} digits
 * @returns {Promise<Pick<State, "game" | "record" | "way">>}
 */
async function unpack(digits) {
  const letters = atob(digits.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(letters, (it) => it.charCodeAt(0))]).stream();
  let length = 0;
  const limit = new TransformStream({
    transform: (chunk, out) =>
      (length += chunk.length) > LONGEST ? out.error() : out.enqueue(chunk),
  });
  const plain = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const { game, record, way } = await new Response(plain).json();
  const turns = [...new Map(way.turns)];
  return { game: String(game), record: String(record), way: { depth: Number(way.depth), turns } };
}

/**
 * @param {App} app
 * @param {string} link
 * @returns {Promise<void>}
 */
export async function followLink(app, link) {
  if (exercises.isLink(link)) return exercises.followLink(app, link);
  const { game, record, way } = await unpack(link.trim().split(MARK)[1]).catch(() => {
    throw new Refusal(say("badLink"));
  });
  const open = (/** @type {Referee} */ referee) =>
    referee
      .send(new Blob([record]))
      .then(() => referee.change({ do: "open", options: { Game: game } }));
  await app.begin(
    open,
    () => ({ ...newState([null, null], app.state.learn), mode: "analyse" }),
    true,
  );
  app.goTo(app.study.follow(way));
}
