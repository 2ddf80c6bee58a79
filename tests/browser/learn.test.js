import assert from "node:assert/strict";

import { tests } from "./driver.js";

const test = tests();

async function learn(tab, algorithm, fields) {
  await tab.press("Learn");
  await tab.choose(algorithm);
  await tab.settle();
  await tab.set(fields);
  await tab.page.evaluate(() => document.activeElement.blur());
  await tab.settle();
}

/** The sentence of each step from here on. */
async function sentences(tab) {
  const all = await tab.texts(".sentence");
  while ((await tab.button("Forward").getAttribute("aria-disabled")) === "false") {
    await tab.key("ArrowRight");
    all.push(...(await tab.texts(".sentence")));
  }
  return all;
}

test("alpha-beta cuts what the textbook cuts, and minimax nothing", async (tab) => {
  await learn(tab, "Plain alpha-beta", { Search: "tree" });
  const told = await sentences(tab);
  assert.equal(told.filter((it) => it.includes("α rises to 3")).length, 1);
  assert.deepEqual(
    told.flatMap((it) => /β falls to (\d+)/.exec(it)?.[1] ?? []),
    ["3", "2", "14", "5", "2"],
  );
  assert.match(told.at(-1), /value is 3 and the best is move 1.* 11 nodes, since it cut 2 moves/);
  assert.deepEqual(await tab.texts(".node.cut .value"), ["4", "6"]);
  await tab.sees(".node", "≤2");

  await learn(tab, "Minimax", {});
  await tab.key("End");
  await tab.sees(".sentence", "all 13 nodes");
  await learn(tab, "Minimax", { "Tree, with MAX's score at each leaf": "((1,2),(3;4))" });
  await tab.sees(".sentence", "at character 10 of the tree");
});

test("MCTS goes through its four phases, with each child's numbers", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await learn(tab, "MCTS", { Simulations: "30" });
  for (const phase of ["Select", "Expand", "Roll out", "Back up"]) {
    await tab.key("ArrowRight");
    assert.deepEqual(await tab.texts(".phases [aria-current]"), [phase]);
  }
  // Once all nine are tried, the next is chosen by its bound: √(ln 9 / 1) is 1.48.
  await tab.page.getByRole("slider").fill("37");
  await tab.sees(".sentence", /X selects .* bonus of 1\.48/);
  const bounds = (await tab.texts(".figures td:last-child")).map(Number);
  assert.equal(bounds.length, 9);
  assert.deepEqual(await tab.texts(".figures [aria-current] td:last-child"), [
    Math.max(...bounds).toFixed(2),
  ]);
  await tab.press("To the end");
  assert.equal(await tab.count(".node"), 31);
});

test("flat Monte Carlo plays through by itself, and shows where each game ends", async (tab) => {
  await tab.start("Connect Four", "Two people");
  await learn(tab, "Flat Monte Carlo", { Simulations: "10" });
  await tab.key("ArrowRight");
  await tab.sees(".here", /and \d+ random moves/);
  assert.ok((await tab.count(".counter.red")) >= 3);
  await tab.page.getByLabel("Speed").selectOption("25×");
  await tab.press("Play the steps");
  await tab.sees(".sentence", "After 10");
  const games = (await tab.texts(".figures td:nth-child(2)")).map((it) => it.split("/")[1]);
  assert.equal(games.sort().join(""), "1111222");
});

test("a large tree pans, zooms and unfolds, and one too large is cut short", async (tab) => {
  await learn(tab, "Minimax", { Depth: "2" });
  assert.equal(await tab.count(".node"), 21);
  await tab.page.locator(".node[aria-label=e4]").press("Enter");
  assert.equal(await tab.count(".node"), 41);
  await tab.press("Unfold or fold all");
  assert.equal(await tab.count(".node"), 421);
  const root = tab.page.locator(".node.current .body");
  const before = await root.boundingBox();
  await tab.page.mouse.move(100, 400);
  await tab.page.mouse.down();
  await tab.page.mouse.move(160, 400);
  await tab.page.mouse.up();
  assert.equal(Math.round((await root.boundingBox()).x - before.x), 60);
  await tab.press("Zoom in");
  assert.ok((await root.boundingBox()).width > 1.2 * before.width);
  await tab.set({ Depth: "5" });
  await tab.sees(".settings", "Depth 5 has too many nodes to show, so this is depth 3.");
});

test("the arrows step after a click, and a choice by tie-break is called one", async (tab) => {
  await tab.start("Gomoku", "Two people");
  await tab.press("Learn");
  await tab.choose("MCTS");
  await tab.settle();
  await tab.key("End");
  await tab.sees(".sentence", "only by a tie-break");
});
