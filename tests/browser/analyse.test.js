import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { BINARY, tests } from "./driver.js";

const test = tests();
const SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";

test("chess gets arrows, lines and a bar, and other moves can be tried", async (tab) => {
  await tab.load(SCHOLAR);
  await tab.key("ArrowLeft");
  await tab.sees(".best-lines:not(.stale) button", "+#1 4.Qxf7#");
  assert.equal(await tab.count(".arrow"), 3);
  assert.equal(await tab.page.getByRole("meter").getAttribute("aria-valuenow"), "100");
  await tab.key("ArrowLeft");
  await tab.click("g7 g6 h5 f3");
  assert.deepEqual(await tab.texts(".variation button"), ["3…g6", "4.Qf3"]);
  await tab.press("Nf6");
  await tab.key("End");
  await tab.sees(".status", "White wins.");
  assert.equal(await tab.count(".variation button"), 2);
});

test("a solved position has each move's exact value", async (tab) => {
  await tab.start("Tic-tac-toe", "Two people");
  await tab.click("a1");
  await tab.press("Analyse");
  await tab.sees(".card", "solved");
  // Only the centre holds against a corner.
  assert.deepEqual((await tab.texts(".badge")).sort(), ["=", ...Array(7).fill("L3")]);
  await tab.sees(".best-lines button", "= b2");
});

test("Go has win rates, a lead and ownership", async (tab) => {
  await tab.load("(;GM[1]SZ[9]KM[7.5];B[ee];W[aa];B[cc];W[ia];B[gg])");
  await tab.sees(".badge", /^\d+%$/);
  await tab.sees(".card .note", /^Black \+[\d.]+ · [\d,]+ visits$/);
  assert.ok((await tab.count(".owner.black")) > 30);
});

test("a review shows the better line, is saved with the game, and lets one retry", async (tab) => {
  const before = /^r1bqkbnr\/pppp1ppp\/2n5\/4p2Q\/2B/;
  await tab.load(SCHOLAR);
  await tab.press("Review the game");
  await tab.sees(".summary", /Black: accuracy \d+% blunders 1/);
  await tab.page.locator(".moves .blunder").last().click();
  await tab.sees(".better button", /^(g6|Qe7|Qf6)$/);
  assert.match(await tab.fen(), before);
  await tab.page.locator(".better button").first().hover();
  await tab.page.locator(".board[data-fen*=' w ']").waitFor();
  await tab.page.locator(".better button").first().click();
  await tab.settle();
  await tab.key("ArrowRight");
  await tab.sees(".variation [aria-current]", /^4\./);

  const [summary, saved] = [await tab.texts(".summary"), await tab.save("PGN")];
  assert.match(saved, /Nf6 \$4/);
  await tab.load("1. d4");
  await tab.load(saved);
  assert.deepEqual(await tab.texts(".summary"), summary);
  assert.equal(await tab.save("PGN"), saved);

  await tab.press(/^3… Nf6 was a blunder/);
  assert.match(await tab.fen(), before);
  await tab.press("Retry the mistakes of Black");
  while (!before.test(await tab.fen())) await tab.press("Next");
  assert.equal(await tab.count(".best-lines:visible, .better button, .arrow"), 0);
  await tab.type("a6");
  await tab.sees(".answer", "a6 was a blunder");
  await tab.press("Try again");
  await tab.type("g6");
  await tab.sees(".answer", /g6 is (the best move|good too)/);
});

test("a review of Go is in points too", async (tab) => {
  await tab.load("(;GM[1]SZ[9]KM[40.5];B[ee];W[aa];B[cc])");
  await tab.press("Review the game");
  await tab.sees(".summary", "accuracy");
  await tab.press(/^2\. A9 was .* points/);
  await tab.sees(".graph .end", /^White \+\d+$/);
  await tab.choose("Chances");
  await tab.sees(".graph .end", /^White$/);
});

for (const [format, text] of [
  ["PGN", `[White "Müller"]\n[FEN "4k3/8/8/8/8/8/4P3/4K2R w K - 0 9"]\n\n9. O-O {a} (9. e4) Ke7 *`],
  ["SGF", "(;GM[1]SZ[9]KM[0.5]RU[Chinese]HA[2]PB[이세돌]AB[cc][gg];W[ee];B[ec];W[])"],
  ["SGF", "(;GM[4]SZ[15];B[hh];W[ii])"],
  ["Saved game", "plyad-game 1\ngame connect4:8x7\nhuman first\nmoves 4 4 8 1\n"],
]) {
  test(`${format} goes round: ${text.slice(0, 16)}`, async (tab) => {
    const shown = async () => [await tab.fen(), await tab.texts(".moves button, .facts")];
    await tab.upload(text);
    await tab.closed();
    const [before, saved] = [await shown(), await tab.save(format)];
    await tab.start("Tic-tac-toe", "Two people");
    await tab.upload(saved);
    await tab.closed();
    assert.deepEqual(await shown(), before);
    const moves = (input) => {
      const lines = execFileSync(BINARY, ["review", "-", "--nodes", "1", "--json"], { input });
      return lines.toString().match(/"move":"\w+"/g);
    };
    assert.deepEqual(moves(saved), moves(text));
  });
}

test("a file of several games can be searched, and its text stays text", async (tab) => {
  const name = "<img src=x onerror=alert(1)>";
  const first = `[White "a"]\n[Date "1972.07.11"]\n\n1. e4 e4 0-1\n\n`;
  await tab.upload(`${first}[White "${name}"]\n\n1. d4 {${name}} *\n`);
  await tab.page.getByRole("searchbox").fill("1972");
  assert.deepEqual(await tab.texts(".listing .note"), [
    "the second player won · 2 moves · 1972.07.11",
  ]);
  await tab.page.getByRole("searchbox").fill("IMG");
  await tab.button(/^2\. <img/).click();
  await tab.closed();
  await tab.sees(".facts", name);
  await tab.sees(".comment", name);
  assert.equal(await tab.count("main img"), 0);
  await tab.load(first);
  await tab.sees(".moves .error", "illegal move 'e4' at ply 2");
});

test("a pasted FEN opens as the game that it belongs to", async (tab) => {
  const shuffled = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1";
  await tab.load(`[Variant "Chess960"]\n[FEN "${shuffled}"]\n\n*`);
  await tab.load("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
  assert.doesNotMatch(await tab.save("PGN"), /960/);
  await tab.start("Go", "Two people");
  await tab.load("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
  assert.equal(await tab.label("a1"), "a1, White rook");
});

test("an SGF that edits the board is followed through the edit", async (tab) => {
  await tab.load("(;GM[1]SZ[5];B[aa];W[bb];AE[aa]AW[cc];W[dd])");
  assert.deepEqual(await tab.moves(), ["1.A5", "2.B4", "(edit)", "3.D2"]);
  assert.equal(await tab.fen(), "5/1o3/2o2/3o1/5 x");
  await tab.key("ArrowLeft", "ArrowLeft");
  assert.equal(await tab.fen(), "x4/1o3/5/5/5 x");
});

test("a file that is too large, or no game, is refused", async (tab) => {
  await tab.upload(Buffer.alloc(9 << 20));
  await tab.sees("dialog .error", "larger than 8 MiB");
  await tab.key("Escape");
  for (const file of ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n\0\0", "Dear all,\nthe club is shut.\n"]) {
    await tab.upload(file);
    await tab.sees("dialog .error", "no game record");
    await tab.key("Escape");
  }
  await tab.paste("8/8/8/8/8/8/8/8 w");
  await tab.sees("dialog .error", "bad FEN");
});
