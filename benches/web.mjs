// Times the page of `plyad web`: its start, a move on 19x19 while the engine thinks, and a large record.
//
//     npm --prefix tests/browser ci && PLYAD=target/release/plyad node benches/web.mjs

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { BINARY, Tab, launch, serve } from "../tests/browser/driver.js";

const STARTS = 10;
const MOVES = 200;
const NODES = 5000;

/**
 * @param {string} task
 * @param {number[]} times
 */
function report(task, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`${task}: median ${sorted[times.length >> 1]} ms, worst ${sorted.at(-1)} ms`);
}

/**
 * Runs in the page: the milliseconds from the next such event to the end of the frame with a new position.
 * @param {string} type
 * @returns {{ time: Promise<number> }}
 */
function watch(type) {
  const time = new Promise((resolve) => {
    const onClick = (/** @type {Event} */ { timeStamp }) => {
      const fen = () => document.querySelector(".board")?.getAttribute("data-fen");
      const before = fen();
      const observer = new MutationObserver(() => {
        if (fen() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(document.body, { subtree: true, attributeFilter: ["data-fen"] });
    };
    addEventListener(type, onClick, { once: true, capture: true });
  });
  return { time };
}

/**
 * @param {Tab} tab
 * @param {string} type the event that starts the clock
 * @param {() => Promise<unknown>} action
 * @returns {Promise<number>}
 */
async function timed(tab, type, action) {
  const watcher = await tab.page.evaluateHandle(watch, type);
  await action();
  return watcher.evaluate((/** @type {{ time: Promise<number> }} */ it) => it.time);
}

/**
 * A record of random moves: a game of 200, and variations of 24. Every tenth node has a comment.
 * @param {string} game
 * @returns {Promise<string>}
 */
async function largeRecord(game) {
  const engine = spawn(BINARY);
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  const study = async (/** @type {object} */ request) => {
    engine.stdin.write(`study ${JSON.stringify(request)}\n`);
    return JSON.parse((await lines.next()).value.replace("response", ""));
  };
  await study({ do: "new", options: { Game: game } });
  for (let count = 1, turn = 0; count < NODES; turn++) {
    const [node, moves] = [(turn * 7919) % count, /** @type {string[]} */ ([])];
    while (moves.length < (turn === 0 ? 200 : 24)) {
      const legal = (await study({ do: "view", node, moves })).view.moves;
      if (legal.length === 0) break;
      moves.push(legal[((count + moves.length) * 97) % legal.length].move);
    }
    const reply = await study({ do: "play", node, moves, in_game: turn === 0 });
    for (; count < reply.outline.nodes.length; count++) {
      if (count % 10 === 0)
        await study({ do: "note", node: count, comment: "Note this. ".repeat(9) });
    }
  }
  return study({ do: "save" }).finally(() => engine.kill());
}

const browser = await launch();
const starts = [];
for (let run = 0; run < STARTS; run++) {
  const [context, start] = [await browser.newContext(), performance.now()];
  const server = await serve();
  await Tab.open(context, server.url);
  starts.push(performance.now() - start);
  await Promise.all([context.close(), server.stop()]);
}
report("from the command to a board that takes moves, in a new tab", starts);

const server = await serve();
const tab = await Tab.open(await browser.newContext({ locale: "en" }), server.url);
await tab.start("Go", "Two people");
await tab.press("Analyse");
const moves = [];
for (let ply = 0; ply < MOVES; ply++) {
  await tab.sees(".best-lines:not(.stale)", "%");
  const open = tab.page.locator("[aria-description]");
  const cell = open.nth((ply * 97) % (await open.count()));
  moves.push(await timed(tab, "pointerup", () => cell.click()));
}
report("from a click to its stone, on 19x19 under analysis", moves);
for (const game of ["chess", "go"]) {
  const [record, opens, steps] = [await largeRecord(game), [], []];
  for (let run = 0; run < 5; run++) {
    await tab.start("Tic-tac-toe", "Two people");
    opens.push(await timed(tab, "change", () => tab.upload(record)));
    await tab.closed();
  }
  for (let step = 0; step < 60; step++)
    steps.push(await timed(tab, "keydown", () => tab.key("ArrowLeft")));
  report(`opening ${NODES} nodes of ${game}`, opens);
  report("a step in them, under analysis", steps);
}
await Promise.all([browser.close(), server.stop()]);
