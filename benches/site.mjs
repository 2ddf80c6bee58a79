// Times the static page in a browser: its size, its start, its search beside the binary's, and `stop`.
//
//     make site && PLYAD=target/release/plyad node benches/site.mjs

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { BINARY, Tab, launch } from "../tests/browser/driver.js";
import { SITE, askWorker, host } from "../tests/browser/hosting.js";

const RUNS = 5;

/**
 * @param {number[]} numbers
 * @returns {number}
 */
function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/**
 * @param {string} replies
 * @returns {number} the nodes a second of the last search
 */
function speed(replies) {
  return Number([...replies.matchAll(/nps (\d+)/g)].at(-1)?.[1]);
}

/**
 * Runs in the page.
 * @returns {Promise<number>} the milliseconds from `stop` to the move
 */
async function timeStop() {
  const { connect } = await import(new URL("host.js", location.href).href);
  const { promise, resolve } = Promise.withResolvers();
  const onLine = (/** @type {string} */ it) =>
    it.startsWith("bestmove") && resolve(performance.now());
  const engine = await connect("engine", { onLine, onClose: () => {} });
  engine.send("go infinite");
  await new Promise((wake) => setTimeout(wake, 300 + 100 * Math.random()));
  const start = performance.now();
  engine.send("stop");
  return (await promise.finally(engine.close)) - start;
}

const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((it) =>
  it.isFile(),
);
const sizes = files.map((it) => gzipSync(readFileSync(join(it.parentPath, it.name))).length);
console.log(`${(sizes.reduce((a, b) => a + b) / 2 ** 20).toFixed(2)} MiB by gzip`);

const [browser, server, starts, stops] = [await launch(), await host(), [], []];
for (let run = 0; run < RUNS; run++) {
  const [context, start] = [await browser.newContext(), performance.now()];
  const tab = await Tab.open(context, server.url);
  starts.push(performance.now() - start);
  stops.push(await tab.page.evaluate(timeStop));
  await context.close();
}
console.log(`to a board that takes moves: ${starts.map(Math.round).join(", ")} ms`);
console.log(`\`stop\` takes ${stops.map(Math.round).join(", ")} ms`);

const { page } = await Tab.open(await browser.newContext(), server.url);
for (const game of ["chess", "go:9", "go"]) {
  // The first search gives the browser time to optimise the code.
  const search = ["uginewgame", "go movetime 1000"];
  const commands = [
    `setoption name Game value ${game}`,
    "setoption name Seed value 0",
    ...search,
    ...search,
  ];
  const [ours, ratios] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(speed((await page.evaluate(askWorker, commands)).join("\n")));
    const native = execFileSync(BINARY, ["--protocol=ugi"], { input: commands.join("\n") });
    ratios.push(ours[run] / speed(native.toString()));
  }
  console.log(
    `${game}: ${median(ours)} nodes a second, ${median(ratios).toFixed(2)} of the binary's`,
  );
}
server.stop();
await browser.close();
