// The tree of a game, its notes, and the board editor.

import assert from "node:assert/strict";

import { tests } from "./driver.js";

const test = tests();

test("what a record has is shown, and what Plyad does not know is kept", async (tab) => {
  const moves = "1. e4 $1 { Best [%clk 0:59:00] [%csl Rd5] } ( 1. d4 d5 $14 ) 1... e5 *";
  await tab.load(`[Date "1851.06.21"]\n[Mood "calm"]\n\n${moves}`);
  assert.deepEqual(await tab.moves(), ["1.e4!", "1.d4", "d5 +=", "1…e5"]);
  await tab.key("ArrowLeft");
  assert.equal(await tab.label("d5"), "d5, empty, circle");
  await tab.sees(".comment", "Best");
  const saved = (await tab.save("PGN")).replaceAll("\n", " ");
  for (const part of ["1851.06.21", '[Mood "calm"]', "[%clk 0:59:00]", "[%csl Rd5]", "d5 $14"]) {
    assert.ok(saved.includes(part), saved);
  }
});

test("lines are kept, promoted and deleted, and all of it is undone", async (tab) => {
  await tab.load("1. e4 e5 2. Nf3 *");
  await tab.key("Home");
  await tab.type("d4 d5");
  await tab.key("Home");
  await tab.type("c4");
  const tried = ["1.e4", "1.d4", "d5", "1.c4", "1…e5", "2.Nf3"];
  assert.deepEqual(await tab.moves(), tried);
  await tab.key("ArrowUp");
  await tab.press("Make main line");
  assert.deepEqual(await tab.texts(".moves > :not(.variation) button"), ["1.d4", "1…d5"]);
  await tab.press(/^1\. ?e4/);
  await tab.press("Delete from here");
  assert.deepEqual(await tab.moves(), ["1.d4", "1.c4", "1…d5"]);
  await tab.key("Control+z");
  await tab.press("Undo the last change");
  assert.deepEqual(await tab.moves(), tried);
  await tab.press("Redo");
  assert.match(await tab.save("PGN"), /1\. d4 \( ?1\. e4 e5 2\. Nf3 ?\)/);
});

test("an engine's line at the end of a record is a variation", async (tab) => {
  await tab.load("1. e4 e5 *");
  await tab.page.locator(".best-lines:not(.stale) button").first().click();
  await tab.sees(".variation", "2.");
  await tab.press("Play");
  assert.deepEqual(await tab.moves(), ["1.e4", "e5"]);
});

test("comments, glyphs, arrows and tags are written, and last through a reload", async (tab) => {
  await tab.load("1. e4 e5 *");
  await tab.page.getByLabel("Comment on this position").fill("대칭 <b>");
  await tab.press("Doubtful move");
  await tab.cell("g1").hover();
  await tab.page.mouse.down({ button: "right" });
  await tab.cell("f3").hover();
  await tab.page.mouse.up({ button: "right" });
  await tab.page.locator("[aria-label='g1, White knight, arrow']").waitFor();
  await tab.press("Tags");
  await tab.set({ White: 'A "B"', "Another tag": "Board", "Its value": "3", Outcome: "2" });
  await tab.button("Done").click();
  await tab.closed();
  await tab.page.reload();
  await tab.settle();
  const saved = await tab.save("PGN");
  for (const part of [
    '[White "A \\"B\\""]',
    '[Board "3"]',
    "e5 $6",
    "0-1",
    "대칭 <b>",
    "[%cal Gg1f3]",
  ]) {
    assert.ok(saved.includes(part), saved);
  }
});

test("what is being typed lasts through a reload, and a click gives the keys back", async (tab) => {
  await tab.load("1. e4 *");
  await tab.page.getByLabel("Comment on this position").pressSequentially("Best by test");
  await tab.page.reload();
  await tab.sees(".moves .comment", "Best by test");
  await tab.page.getByLabel("Comment on this position").fill("Best");
  await tab.click("e7 e5");
  await tab.sees(".variation", "e5");
  await tab.key("ArrowLeft");
  await tab.sees(".status", "Last move: e4.");
  assert.deepEqual(await tab.texts(".comment"), ["Best"]);
});

test("Go's marks are drawn and rubbed out by keyboard", async (tab) => {
  await tab.load("(;GM[1]SZ[9];B[ee]TR[ee])");
  await tab.set({ "A click on the board": "label" });
  await tab.settle();
  for (const cell of ["C3", "G7", "C3"]) {
    await tab.cell(cell).press("Enter");
    await tab.settle();
  }
  assert.match(await tab.save("SGF"), /;B\[ee\](?=.*TR\[ee\])(?=.*LB\[gc:B\][^[])/s);
});

test("the editor says why a position cannot be, and opens one that can", async (tab) => {
  const put = async (name, cells) => {
    await tab.page.locator(".palette").getByRole("radio", { name, exact: true }).check();
    for (const cell of cells) await tab.cell(cell).last().click();
  };
  await tab.press("Analyse");
  await tab.press("Edit the board");
  await tab.press("Clear");
  await tab.sees("dialog .end .error", "has no king");
  await put("White king", ["e1"]);
  await put("Black king", ["e8"]);
  await put("White rook", ["h1", "a8"]);
  await tab.sees("dialog .end .error", "Black is in check, but White is to move");
  await tab.choose("Black");
  await tab.page.getByLabel("White O-O", { exact: true }).check();
  await tab.button("Use this position").click();
  await tab.closed();
  assert.equal(await tab.fen(), "R3k3/8/8/8/8/8/8/4K2R b K - 0 1");

  await tab.start("Go", "Two people", { Size: "9" });
  await tab.press("Analyse");
  await tab.press("Edit the board");
  await put("White", ["A1"]);
  await put("Black", ["A2", "B1"]);
  await tab.sees("dialog .end .error", "has no liberty");
  await put("Black", ["B1"]);
  await tab.choose("White");
  await tab.set({ Komi: "2.5" });
  await tab.button("Use this position").click();
  await tab.closed();
  assert.match(await tab.save("SGF"), /KM\[2\.5\].*PL\[W\].*AB\[ah\]AW\[ai\]/s);
});

const GAMES = "Tic-tac-toe,Connect Four,Gomoku,Renju,Othello,Ataxx,Hex,Checkers,Janggi".split(",");

test("in every game, the editor gives a position back, and its notes are saved", async (tab) => {
  for (const game of GAMES) {
    await tab.start(game, "Two people");
    await tab.press("Analyse");
    await tab.page.locator(".best-lines:not(.stale) button").first().click();
    await tab.sees(".moves button");
    const board = async () => (await tab.fen()).split(" ").slice(0, 2);
    const before = await board();
    await tab.press("Edit the board");
    await tab.button("Use this position").click();
    await tab.closed();
    assert.deepEqual(await board(), before);
    await tab.page.getByLabel("Comment on this position").fill(game);
    const saved = await tab.save("PGN");
    await tab.load("(;SZ[9])");
    await tab.load(saved);
    assert.deepEqual([await board(), await tab.texts(".comment")], [before, [game]]);
  }
});
