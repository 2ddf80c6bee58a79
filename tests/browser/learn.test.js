import assert from "node:assert/strict";

import { Tab, tests } from "./driver.js";

const test = tests();
const TREE = "Tree, with MAX's score at each leaf";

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
  await learn(tab, "Plain alpha-beta", { Search: "A typed tree" });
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
  await learn(tab, "Minimax", { "At the root": "MIN", [TREE]: "tree:((1,2),(3;4))" });
  await tab.sees(".sentence", /^at character 10 of the tree/);
  assert.deepEqual(await tab.texts(".flaw mark"), [";"]);
});

test("MCTS goes through its four phases, with each child's numbers", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await learn(tab, "MCTS", { Simulations: "30" });
  for (const phase of ["Select", "Expand", "Simulate", "Back up"]) {
    await tab.key("ArrowRight");
    assert.deepEqual(await tab.texts(".phases [aria-current]"), [phase]);
  }
  // Once all nine are tried, the next is chosen by its bound: √(ln 9 / 1) is 1.48.
  await tab.page.getByRole("slider", { name: "Step" }).fill("37");
  await tab.sees(".sentence", /X selects .* bonus of 1\.482/);
  const bounds = (await tab.texts(".figures td:last-child")).map(Number);
  assert.equal(bounds.length, 9);
  assert.equal(
    Number(await tab.texts(".figures [aria-current] td:last-child")),
    Math.max(...bounds),
  );
  await tab.sees(".pseudocode [aria-current]", "w/n + c √(ln N / n)");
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
  await tab.sees(".sentence", "After 10 simulations the choice");
  const games = (await tab.texts(".figures td:nth-child(2)")).map((it) => it.split("/")[1]);
  assert.equal(games.sort().join(""), "1111222");
  const columns = await tab.texts(".figures td:first-child");
  assert.deepEqual(columns, [..."1234567"]);
});

test("a large tree pans, zooms and unfolds, and one too large is cut short", async (tab) => {
  await learn(tab, "Minimax", { Depth: "2" });
  assert.equal(await tab.count(".node"), 21);
  await tab.page.locator(".node[aria-label^=e4]").press("Enter");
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
  const zoomed = await root.boundingBox();
  assert.ok(zoomed.width > 1.2 * before.width);
  await tab.page.getByLabel("Speed").selectOption("4×");
  await tab.page.reload();
  await tab.sees(".counter", "0 /");
  assert.deepEqual([await tab.count(".node"), await root.boundingBox()], [421, zoomed]);
  assert.equal(await tab.page.getByLabel("Speed").inputValue(), "4×");
  await tab.set({ Depth: "5" });
  await tab.sees(".settings", "Depth 5 has too many nodes to show, so this is depth 3.");
});

test("the arrows step after a click, and a choice by tie-break is called one", async (tab) => {
  await tab.start("Gomoku", "Two people");
  await tab.press("Learn");
  await tab.choose("Flat Monte Carlo");
  await tab.settle();
  await tab.key("End");
  await tab.sees(".sentence", "only by a tie-break");
});

/** What a student must answer, by alpha-beta written out again. Each item fills one form. */
function answers(tree, isMax, isReversed, [alpha, beta] = [-Infinity, Infinity], all = []) {
  if (!Array.isArray(tree)) return { value: tree, all };
  let best = isMax ? -Infinity : Infinity;
  for (const [turn, child] of (isReversed ? tree.toReversed() : tree).entries()) {
    if (Array.isArray(child)) all.push([alpha, beta]);
    const { value } = answers(child, !isMax, isReversed, [alpha, beta], all);
    best = isMax ? Math.max(best, value) : Math.min(best, value);
    [alpha, beta] = isMax ? [Math.max(alpha, best), beta] : [alpha, Math.min(beta, best)];
    const verdict = turn === tree.length - 1 ? [] : [alpha >= beta ? "cut them" : "search them"];
    all.push([best, alpha, beta, ...verdict]);
    if (alpha >= beta) break;
  }
  return { value: best, all };
}

/** Fills in the form, and returns what is said of it. */
function answer(tab, values) {
  return tab.page.evaluate((values) => {
    const form = document.querySelector(".practice form");
    const controls = form.querySelectorAll("input, select");
    if (controls.length !== values.length) return `${controls.length} fields`;
    controls.forEach((it, index) => (it.value = values[index]));
    form.requestSubmit();
    return document.querySelector(".practice p").textContent;
  }, values.map(String));
}

test("practice takes the right answers to random trees in all four orientations", async (tab) => {
  await learn(tab, "Plain alpha-beta", { Search: "A typed tree" });
  await tab.press("Practise");
  for (const [seed, root, order] of [
    [1, "MAX", "Left to right"],
    [2, "MIN", "Left to right"],
    [3, "MAX", "Right to left"],
    [4, "MIN", "Right to left"],
  ]) {
    await learn(tab, "Plain alpha-beta", {
      "At the root": root,
      Order: order,
      [TREE]: `random(3,3,${seed})`,
    });
    const text = await tab.page.getByLabel(TREE).inputValue();
    assert.deepEqual(
      await tab.texts(".node:has(.round) .value"),
      text.replaceAll("-", "−").match(/−?\d+/g),
    );
    const tree = JSON.parse(text.replaceAll("(", "[").replaceAll(")", "]"));
    const { value, all } = answers(tree, root === "MAX", order === "Right to left");
    for (const values of all) assert.match(await answer(tab, values), /^Right/);
    await tab.sees(".sentence", `The value is ${String(value).replace("-", "−")} `);
    await tab.sees(".practice p", `${all.length} of ${all.length} right`);
  }
});

test("practice explains the first mistake", async (tab) => {
  await learn(tab, "Plain alpha-beta", { Search: "A typed tree" });
  await tab.press("Practise");
  await answer(tab, ["-inf", "inf"]);
  assert.equal(
    await answer(tab, [3, 3, 0, "cut them"]),
    "MIN's node never changes α, so it stays −∞.",
  );
  assert.match(await answer(tab, [3, "−∞", 3, "cut them"]), /^α = −∞ is still below β = 3/);
  assert.equal(
    await answer(tab, [3, "-∞", "+3", "search them"]),
    "Right. 1 of 2 right at the first try.",
  );
});

test("in a game, the shape of the tree gives no cut away", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await tab.type("a1 b2 c3 a3");
  await learn(tab, "Plain alpha-beta", {});
  assert.equal(await tab.count(".node .round"), 20);
  await tab.set({ Depth: "3" });
  await tab.press("Practise");
  assert.equal(await tab.count(".node"), 6);
});

test("MCTS is practised from the counts on the screen, and its sums add up", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await learn(tab, "MCTS", {});
  await tab.page.getByLabel("Exploration c = 1").fill("150");
  await tab.sees(".field", "Exploration c = 1.5");
  await tab.settle();
  await tab.page.getByRole("slider", { name: "Step" }).fill("400");
  await tab.press("Practise");
  for (let picks = 0; picks < 5;) {
    if (!(await tab.texts(".sentence"))[0].endsWith("go next?")) {
      assert.match(
        await answer(tab, Array(await tab.count(".blanks input")).fill(99)),
        /w (goes|counts)/,
      );
      await tab.press("Show the answer");
      continue;
    }
    const [, total] = /N = (\d+), c = 1.5/.exec(await tab.texts("caption"));
    const [names, counts] = [await tab.texts("td:first-child"), await tab.texts("td:last-child")];
    const scores = counts
      .map((it) => it.split("/"))
      .map(([w, n]) => (+n ? w / n + 1.5 * Math.sqrt(Math.log(total) / n) : 99));
    const [worst, best] = [Math.min(...scores), Math.max(...scores)].map(
      (it) => names[scores.indexOf(it)],
    );
    if (worst !== best && !best.includes("untried")) {
      const [, ...terms] = /is higher: (.*) \+ (.*) = (.*)\.$/.exec(await answer(tab, [worst]));
      assert.ok(Math.abs(+terms[0] + +terms[1] - terms[2]) < 1e-9);
      assert.ok(Math.abs(terms[2] - Math.max(...scores)) <= 0.0005);
      picks++;
    }
    assert.match(
      await answer(tab, [best.includes("untried") ? "an untried move" : best]),
      /^Right/,
    );
  }
});

test("the lecture's 10,000 simulations run past a sure win, where the tuned search stops", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await tab.type("a1 b1 a2 b2");
  await learn(tab, "MCTS", { Simulations: "10000" });
  await tab.key("End", "ArrowLeft");
  await tab.sees(".sentence", "after 10000 simulations, a3 has the best win rate");
  const visits = (await tab.texts("td:nth-child(2)")).map((it) => Number(it.split("/")[1]));
  assert.equal(
    visits.reduce((sum, it) => sum + it),
    10_000,
  );
  await learn(tab, "Tuned MCTS", {});
  await tab.key("End");
  await tab.sees(".sentence", "stops after 1 simulation");
  await tab.sees(".settings", "The textbook's runs all 1000 simulations, and plays a3.");
});

test("tic-tac-toe is a draw, which flat Monte Carlo does not converge to", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await learn(tab, "Minimax", {});
  await tab.key("End");
  await tab.sees(".sentence", "The value is 0 (a draw)");
  await learn(tab, "Flat Monte Carlo", { Simulations: "10000" });
  await tab.key("End");
  // Random play from the centre scores 0.75.
  await tab.sees("figcaption", /estimate for b2 is 0\.7[1-9].* With best play it is 0\.5/);
  const first = await tab.texts(".figures td");
  await tab.press("Run again");
  await tab.sees(".sentence", "After 10000");
  assert.notDeepEqual(await tab.texts(".figures td"), first);
});

test("trees are drawn, sorted, edited and seen whole, and a click on Play is not lost", async (tab) => {
  await learn(tab, "Plain alpha-beta", { Search: "A typed tree" });
  await tab.sees(".settings", "visits 11 of the 13 nodes. With the best moves first it visits 9");
  await tab.press("Best order");
  await tab.sees(".settings", "visits 9 of");
  await tab.page.locator(".node:has(.round)").nth(1).click();
  await tab.set({ Value: "-7" });
  await tab.key("Enter");
  assert.equal(await tab.page.getByLabel(TREE).inputValue(), "((3,-7,12),(2,4,6),(2,5,14))");
  for (const [Branching, count] of [
    ["2", 63],
    ["3", 364],
  ]) {
    await tab.press("Random…");
    await tab.set({ Depth: "5", Branching });
    await tab.button("Done").click();
    await tab.closed();
    const [frame, scene] = await Promise.all(
      [".canvas", ".scene"].map((it) => tab.page.locator(it).boundingBox()),
    );
    assert.equal(await tab.count(".node"), count);
    assert.ok(
      scene.x >= frame.x &&
        scene.x + scene.width <= frame.x + frame.width &&
        scene.height <= frame.height,
    );
  }
  await tab.page.getByLabel("Speed").selectOption("25×");
  await tab.set({ [TREE]: "((1,2),(3,4))" });
  await tab.button("Play the steps").click();
  await tab.sees(".sentence", "The value is 3");
});

test(
  "a step is taken away as a picture, on paper and as a link",
  async (tab, { server, context }) => {
    const shown = (it) => it.texts(".sentence, .counter, .node");
    await learn(tab, "Plain alpha-beta", {
      Search: "A typed tree",
      "At the root": "MIN",
      Order: "Right to left",
    });
    await tab.page.getByRole("slider").fill("9");
    await tab.press("Take away");
    const picture = await tab.download("SVG");
    assert.match(picture, /^<svg xmlns=.*<title>.+<\/title>.*fill="rgb\(35, 38, 43\)".*>α 14</s);
    assert.match(await tab.download("PNG"), /^.PNG.{1000}/s);
    await tab.page.evaluate(() => (window.print = () => {}));
    await tab.press("Print the exercise and its answer");
    assert.deepEqual(
      await tab.texts(".sheets section:first-child .value:not(:empty)"),
      "3 12 8 2 4 6 14 5 2".split(" "),
    );
    assert.match((await tab.texts(".sheets p")).join(), /from right to left.*The value is 6/);
    const link = await tab.page.getByLabel("A link to this step").inputValue();
    const second = await Tab.open(context, link);
    await second.sees(".counter", /^9 /);
    assert.deepEqual((await shown(second)).slice(0, 13), (await shown(tab)).slice(0, 13));

    await second.start("Connect Four", "Two people", { Size: "8x7" });
    await second.type("4 5");
    await learn(second, "MCTS", { Search: "The board" });
    await second.press("Run again");
    await second.page.getByRole("slider", { name: "Step" }).fill("77");
    await second.press("Take away");
    const other = await second.page.getByLabel("A link to this step").inputValue();
    const third = await Tab.open(context, server.url);
    await third.paste(other.slice(0, -9));
    await third.sees("dialog .error", "That link is damaged.");
    await third.key("Escape");
    await third.load(other.replace(server.url, "http://127.0.0.1:1/old/"));
    await third.sees(".counter", /^77 /);
    assert.deepEqual(await shown(third), await shown(second));
  },
  { colorScheme: "dark" },
);

test(
  "Korean has the course's words, and the particle that each number takes",
  async (tab) => {
    await tab.press("배우기");
    assert.deepEqual(await tab.texts(".phases li"), ["선택", "확장", "시뮬레이션", "백트랙킹"]);
    await tab.choose("알파-베타 가지치기");
    await tab.settle();
    await tab.set({ "탐색 대상": "입력한 트리" });
    await tab.set({ "트리(단말 노드는 MAX의 점수)": "((10,8,6,5,3,1),(0,9))" });
    await tab.key("Enter");
    const told = [];
    for (let step = 0; step < 20; step++) {
      await tab.button("다음").click();
      told.push(...(await tab.texts(".sentence")));
    }
    assert.deepEqual(told.join().match(/(?<=β도 )\S+/g), [
      "10으로",
      "8로",
      "6으로",
      "5로",
      "3으로",
      "1로",
      "0으로",
    ]);
    assert.match(told.join(), /MAX가 1번 수를.*MIN이 1번 수를.*값 10을.*값 5를.*가지치기합니다/);
    await tab.set({ "트리(단말 노드는 MAX의 점수)": "((1,2),(3,x))" });
    await tab.key("Enter");
    await tab.sees(".sentence", "트리의 11번째 글자 자리에는 숫자나");
  },
  { locale: "ko" },
);
