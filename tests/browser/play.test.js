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
  await tab.sees(".status", "Checkmate. Black wins.");
  assert.equal(await tab.label("e1"), "e1, White king, in check");
  assert.deepEqual(await tab.moves(), ["1.f3", "e5", "2.g4", "Qh4#"]);
  assert.equal(await tab.count(".last"), 2);
  assert.match(await tab.save("PGN"), /1\. f3 e5 2\. g4 Qh4# 0-1/);
});

test("a pawn promotes to the man that is chosen, on a flipped board too", async (tab) => {
  await tab.load("7k/P7/8/8/8/8/7p/K7 w - - 0 40");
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
  assert.equal(await tab.button("Undo").isDisabled(), true);
  await tab.click("b3");
  while (!(await tab.texts(".status"))[0].endsWith("3 in a row. You lost.")) {
    await tab.sees(".card", /Your move|You lost/);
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
  await tab.confirm("Resign");
  await tab.sees(".status", "X resigned. You lost.");
  await tab.press("Rematch");
  await tab.sees(".player", /^O.*You.*to move/);
});

test("discs drop down the column that is clicked", async (tab) => {
  await tab.start("Connect Four", "Two people");
  for (const column of "1212121") await tab.click(`column ${column} row 6`);
  await tab.sees(".status", "Red wins.");
  assert.deepEqual((await tab.moves()).slice(0, 2), ["1.col 1", "2.col 2"]);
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
  assert.equal(await tab.label("l8"), "l8, Black, last move, winning line");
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

test("Go ends in a count, which can be corrected, put off and accepted", async (tab) => {
  const fields = { Size: "", "Size, like 19": "7", Rules: "japanese", Komi: "0.5" };
  await tab.start("Go", "Two people", fields);
  await tab.click("D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7");
  await tab.press("Pass");
  await tab.click("A1");
  await tab.press("Pass");
  await tab.press("Pass");
  await tab.sees(".card", "Black has 22, and White has 14 + komi 0.5.");
  await tab.cell("A1").click();
  await tab.sees(".card", "Red squares mark 20 points");
  await tab.press("Play on");
  await tab.sees(".status", "White to move.");
  await tab.press("Pass");
  await tab.cell("A1").click();
  await tab.settle();
  await tab.press("Accept the count");
  // 21 points and a prisoner, against 14 and the komi.
  await tab.sees(".status", "Black wins by 7.5.");
  assert.equal(await tab.count(".owner.black"), 21);
  assert.match(await tab.label("A1"), /dead/);
  assert.match(await tab.save("SGF"), /RE\[B\+7\.5\]/);
});

test("in a handicap game, the engine starts as White", async (tab) => {
  await tab.start("Go", "You and Plyad", { Size: "9", Handicap: "3", Level: "beginner" });
  await tab.sees(".card", "Your move.");
  const sgf = await tab.save("SGF");
  for (const part of ["HA[3]", "KM[0.5]", "PW[Plyad]", ";W["]) assert.ok(sgf.includes(part), sgf);
  await tab.sees(".facts", "komi 0.5 + 3 for the handicap");
  await tab.button("New game").click();
  assert.equal(await tab.page.getByLabel("Handicap").inputValue(), "3");
  await tab.set({ Handicap: "none", Rules: "japanese" });
  assert.equal(await tab.page.getByLabel("Komi").inputValue(), "6.5");
});

test(
  "a finger takes two taps on a small cell",
  async (tab) => {
    await tab.start("Go", "Two people");
    await tab.cell("Q16").tap();
    assert.deepEqual([await tab.count(".ghost"), await tab.count(".moves button")], [1, 0]);
    await tab.sees(".toast", "Tap again");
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
  await tab.sees(".status", "O ran out of time. X wins.");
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
    await tab.sees(".sentence", "starts with only the root");
  },
  { program: `${dirname(BINARY)}/examples/kalah` },
);

/** Goes on from a position. */
async function playOn(tab, text, players, fields, clock = "None") {
  await tab.load(text);
  await tab.button("New game").click();
  await tab.page.getByLabel("Go on from the position on the board").check();
  for (const name of [players, clock]) await tab.choose(name);
  await tab.set(fields);
  await tab.button("Start").click();
  await tab.closed();
}

test("a flag that falls against a bare king is a draw", async (tab) => {
  await tab.page.clock.install();
  await playOn(tab, "4k3/8/8/8/8/8/8/QR2K3 b", "Two people", {}, "1+0");
  await tab.type("Ke7");
  await tab.page.clock.fastForward(61_000);
  await tab.sees(".status", "nothing to win with. It is a draw.");
  assert.match(await tab.save("PGN"), /Ke7 .*1\/2-1\/2/s);
});

test("each ending is named, and captures and castling are as players know them", async (tab) => {
  await playOn(tab, "7k/8/5Kq1/8/8/8/8/6Q1 w", "Two people", {});
  await tab.sees(".status", "Check. White to move.");
  await tab.type("Qxg6");
  await tab.sees(".status", "Stalemate. It is a draw.");
  assert.equal(
    await tab.page.locator(".captured").getAttribute("aria-label"),
    "Captured: Black queen",
  );
  await playOn(tab, "4k3/8/8/8/8/8/8/4K2R w K", "Two people", {});
  await tab.cell("e1").dragTo(tab.cell("h1"));
  await tab.sees(".moves", "O-O");
  await tab.type("Ke7 Kh1 Ke8 Kg1 Ke7 Kh1 Ke8 Kg1");
  await tab.sees(".status", "The position has been repeated. It is a draw.");
});

test("a premove is played when its turn comes, and a sound with it unless muted", async (tab) => {
  await tab.page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    window.sounds = 0;
    OscillatorNode.prototype.start = function (time) {
      window.sounds++;
      start.call(this, time);
    };
  });
  await tab.start("Chess", "You and Plyad", { Level: "perfect" });
  await tab.click("a2 a3");
  for (const cell of ["h2", "h3"]) await tab.cell(cell).click();
  await tab.sees(".moves", "2.h3");
  await tab.sees(".card", "Your move.");
  const heard = await tab.page.evaluate("sounds");
  assert.ok(heard >= 4);
  await tab.press("Sound");
  await tab.type("Rh2");
  assert.equal(await tab.page.evaluate("sounds"), heard);
});

test("a click on a ko says why not", async (tab) => {
  await playOn(tab, "(;SZ[5];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb])", "Two people", {});
  await tab.cell("C4").click();
  await tab.sees(".banner", "the ko cannot be retaken at once");
});

test("the engine resigns a hopeless game of Go", async (tab) => {
  const rows = [..."abcdefghi"];
  const moves = rows.map((it) => `;B[e${it}];W[g${it}]`).join("");
  const game = `(;SZ[9]KM[0.5]AB[ca:ci][ae][be][de]${moves};B[fe];W[fa];B[ff];W[fb];B[fd];W[fc];B[fg];W[fi];B[fh];W[hd];B[bb])`;
  await playOn(tab, game.replace("KM[0.5]", "KM[-30.5]"), "You and Plyad", { Level: "perfect" });
  await tab.sees(".status", "White resigned. You won!");
});
