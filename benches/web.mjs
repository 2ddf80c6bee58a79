// Times the page of `plyad web`: its start, and a move on 19x19 while the engine thinks.
//
//     npm --prefix tests/browser ci && PLYAD=target/release/plyad node benches/web.mjs

import { Tab, launch, serve } from "../tests/browser/driver.js";

const STARTS = 10;
const MOVES = 200;

/**
 * @param {string} task
 * @param {number[]} times
 */
function report(task, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`${task}: median ${sorted[times.length >> 1]} ms, worst ${sorted.at(-1)} ms`);
}

/**
 * Runs in the page: the milliseconds from the next click to the end of the frame with its stone.
 * @returns {{ time: Promise<number> }}
 */
function watchMove() {
  const time = new Promise((resolve) => {
    const onClick = (/** @type {Event} */ { timeStamp }) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(document.body, { subtree: true, attributeFilter: ["data-fen"] });
    };
    addEventListener("pointerup", onClick, { once: true, capture: true });
  });
  return { time };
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
  const watcher = await tab.page.evaluateHandle(watchMove);
  await cell.click();
  moves.push(await watcher.evaluate((/** @type {{ time: Promise<number> }} */ it) => it.time));
}
report("from a click to its stone, on 19x19 under analysis", moves);
await Promise.all([browser.close(), server.stop()]);
