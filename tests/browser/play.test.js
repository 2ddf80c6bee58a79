import assert from "node:assert/strict";
import { dirname } from "node:path";

import { BINARY, tests } from "./driver.js";

const test = tests();

test("chess is dragged, clicked and typed to a mate", async (tab) => {
  await tab.start("Chess", "Two people");
  await tab.cell("f2").dragTo(tab.cell("f3"));
  await tab.sees(".status", "Last move: f3");
  await tab.click("e7");
  assert.equal(await tab.count(".target"), 2);
  await tab.click("e5");
  await tab.cell("g2").dragTo(tab.cell("g5"));
  await tab.type("g4 d8h4");
  await tab.sees(".status", "Black wins.");
  assert.deepEqual(await tab.texts(".moves button"), ["1.f3", "e5", "2.g4", "Qh4#"]);
  assert.equal(await tab.count(".last"), 2);
  assert.match(await tab.save("PGN"), /1\. f3 e5 2\. g4 Qh4# 0-1/);
});

test("a pawn promotes to the man that is chosen, on a flipped board too", async (tab) => {
  await tab.paste("7k/P7/8/8/8/8/7p/K7 w - - 0 40");
  await tab.closed();
  await tab.press("Play");
  await tab.press("Flip the board");
  const [a7, h2] = [await tab.cell("a7").boundingBox(), await tab.cell("h2").boundingBox()];
  assert.ok(a7.x > h2.x && a7.y > h2.y);
  await tab.click("a7 a8");
  await tab.press("knight");
  await tab.sees(".moves", "40.a8=N");
});

test("Chess960 starts from a shuffled rank", async (tab) => {
  const starts = new Set();
  while (starts.size < 2) {
    await tab.button("New game").click();
    await tab.page.getByLabel(/Chess960/).check();
    await tab.button("Start").click();
    await tab.closed();
    assert.match(await tab.fen(), /R[BNQ]*K[BNQ]*R[BNQ]* w [A-H]{2}[a-h]{2}/);
    starts.add(await tab.fen());
  }
});

test("the engine wins at tic-tac-toe, and hint, undo and resign work", async (tab) => {
  await tab.start("Tic-tac-toe", "You and Plyad", { Level: "perfect" });
  // From here, taking the first open cell loses to every best reply.
  await tab.click("b3");
  while ((await tab.texts(".status"))[0] !== "O wins.") {
    await tab.sees(".card", /Your move|O wins/);
    const open = tab.page.locator("[aria-description]");
    if ((await open.count()) > 0) await open.first().click();
    await tab.settle();
  }
  assert.equal(await tab.count("[aria-label*='winning line']"), 3);
  const played = await tab.count(".moves button");
  await tab.press("Undo");
  await tab.sees(".card", "Your move.");
  assert.equal(await tab.count(".moves button"), played - 2);
  await tab.press("Hint");
  await tab.sees(".status", /^Try [a-c][1-3]\.$/);
  await tab.press("Resign");
  await tab.sees(".status", "O wins by resignation.");
});

test("discs drop down the column that is clicked", async (tab) => {
  await tab.start("Connect Four", "Two people");
  for (const column of "1212121") await tab.click(`column ${column} row 6`);
  await tab.sees(".status", "Red wins.");
  assert.equal(await tab.fen(), "7/7/x6/xo5/xo5/xo5 o");
  assert.equal(await tab.count("[aria-label*='winning line']"), 4);
});

test("gomoku is played by keyboard alone", async (tab) => {
  await tab.start("Gomoku", "Two people");
  await tab.page.locator("[role=gridcell][tabindex='0']").focus();
  for (let stone = 0; stone < 4; stone++) {
    await tab.key("Enter", "ArrowDown", " ", "ArrowUp", "ArrowRight");
  }
  await tab.key("Enter");
  await tab.sees(".status", "Black wins.");
  assert.equal(
    await tab.cell("l8").getAttribute("aria-label"),
    "l8, Black, last move, winning line",
  );
});

test("Othello's discs turn over, and two algorithms play it out", async (tab) => {
  await tab.start("Othello", "Two people");
  assert.equal(await tab.count(".target"), 4);
  await tab.click("f5");
  assert.equal(await tab.count(".turning"), 1);
  await tab.sees(".player", /Black.*discs 4/);
  const fields = { Size: "4", Level: "perfect", Black: "alphabeta", White: "minimax" };
  await tab.start("Othello", "Two algorithms", fields);
  await tab.sees(".status", "White wins.");
  // The published value of 4x4 is 11 to 3.
  await tab.sees(".player", /White.*discs 11/);
});

test("Go ends in a count, with the dead stones marked", async (tab) => {
  const fields = { Size: "", "Size, like 19": "7", Rules: "japanese", Komi: "0.5" };
  await tab.start("Go", "Two people", fields);
  await tab.click("D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7");
  await tab.press("Pass");
  await tab.click("A1");
  await tab.press("Pass");
  await tab.press("Pass");
  // 21 points and a prisoner, against 14 and the komi.
  await tab.sees(".status", "Black wins by 7.5.");
  assert.equal(await tab.count(".owner.black"), 21);
  assert.match(await tab.cell("A1").getAttribute("aria-label"), /dead/);
  assert.match(await tab.save("SGF"), /RE\[B\+7\.5\]/);
});

test("in a handicap game, the engine starts as White", async (tab) => {
  await tab.start("Go", "You and Plyad", { Size: "9", Handicap: "3", Level: "beginner" });
  await tab.sees(".card", "Your move.");
  const sgf = await tab.save("SGF");
  for (const part of ["HA[3]", "KM[0.5]", "PW[Plyad]", ";W["]) assert.ok(sgf.includes(part), sgf);
});

test(
  "a finger takes two taps on a small cell",
  async (tab) => {
    await tab.start("Go", "Two people");
    await tab.cell("Q16").tap();
    assert.deepEqual([await tab.count(".ghost"), await tab.count(".moves button")], [1, 0]);
    await tab.cell("Q16").tap();
    await tab.sees(".moves", "Q16");
  },
  { hasTouch: true, viewport: { width: 375, height: 700 } },
);

test("a clock gains its increment, lasts through a reload, and loses the game", async (tab) => {
  await tab.page.clock.install();
  await tab.start("Tic-tac-toe", "Two people", {}, "3+2");
  await tab.click("a1");
  await tab.page.clock.fastForward(100_000);
  await tab.page.reload();
  await tab.sees(".player", /^X.*3:02$/);
  await tab.sees(".player", /^O.*1:[01]\d$/);
  await tab.page.clock.fastForward(100_000);
  await tab.sees(".status", "X wins on time.");
});

test("a wrong size or move gets its cause, and the game stays", async (tab) => {
  await tab.page.getByLabel("Type a move").fill("e5");
  await tab.key("Enter");
  await tab.sees(".banner", /illegal move 'e5'/);
  await tab.button("New game").click();
  await tab.choose("Go");
  await tab.set({ Size: "", "Size, like 19": "25" });
  await tab.button("Start").click();
  await tab.sees("dialog .error", /bad game 'go:25'/);
  await tab.key("Escape");
  await tab.click("e2 e4");
  await tab.sees(".moves", "1.e4");
});

test(
  "a library user's game appears, with its extra turns",
  async (tab) => {
    await tab.press("3");
    await tab.sees(".status", "Last move: 3. First to move.");
    await tab.press("6");
    await tab.sees(".moves", "3.");
    await tab.press("Learn");
    await tab.sees(".sentence", "is to move");
  },
  { program: `${dirname(BINARY)}/examples/kalah` },
);
