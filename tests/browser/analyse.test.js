import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { BINARY, tests } from "./driver.js";

const test = tests();
const SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";

test("chess gets arrows, lines and a bar, and other moves can be tried", async (tab) => {
  await tab.paste(SCHOLAR);
  await tab.closed();
  await tab.key("ArrowLeft");
  await tab.sees(".best-lines:not(.stale) button", "+#1 4.Qxf7#");
  assert.equal(await tab.count(".arrow"), 3);
  assert.equal(await tab.page.getByRole("meter").getAttribute("aria-valuenow"), "100");
  await tab.key("ArrowLeft");
  await tab.click("g7 g6 h5 f3");
  assert.deepEqual(await tab.texts(".variation button"), ["3…g6", "4.Qf3"]);
  await tab.press("Back to the game");
  await tab.key("End");
  await tab.sees(".status", "White wins.");
  await tab.key("Home");
  await tab.click("d2 d4");
  await tab.press("Keep as the game");
  assert.deepEqual(await tab.texts(".moves button"), ["1.d4"]);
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
  await tab.paste("(;GM[1]SZ[9]KM[7.5];B[ee];W[aa];B[cc];W[ia];B[gg])");
  await tab.closed();
  await tab.sees(".badge", /^\d+%$/);
  await tab.sees(".card .note", /^Black \+[\d.]+ · [\d,]+ visits$/);
  assert.ok((await tab.count(".owner.black")) > 30);
});

test("a review marks the blunder, which can be clicked", async (tab) => {
  await tab.paste(SCHOLAR);
  await tab.closed();
  await tab.press("Review the game");
  await tab.sees(".moves button", "Nf6??");
  await tab.press(/^3… Nf6 was a blunder/);
  await tab.sees(".verdict", /Best was (g6|Qe7|Qf6)/);
  assert.match(await tab.fen(), /^r1bqkb1r\/pppp1ppp\/2n2n2\/4p2Q/);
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

test("a file of several games offers them, and its text stays text", async (tab) => {
  const name = "<img src=x onerror=alert(1)>";
  await tab.upload(`[White "a"]\n\n1. e4 e4 *\n\n[White "${name}"]\n\n1. d4 *\n`);
  await tab.button(/^1\. a/).click();
  await tab.sees("dialog .error", "illegal move 'e4' at ply 2");
  await tab.button(/^2\. <img/).click();
  await tab.closed();
  await tab.sees(".facts", name);
  assert.equal(await tab.count("main img"), 0);
});

test("an SGF that edits the board is followed through the edit", async (tab) => {
  await tab.paste("(;GM[1]SZ[5];B[aa];W[bb];AE[aa]AW[cc];W[dd])");
  await tab.closed();
  assert.deepEqual(await tab.texts(".moves button"), ["1.A5", "2.B4", "(edit)", "3.D2"]);
  assert.equal(await tab.fen(), "5/1o3/2o2/3o1/5 x");
  await tab.key("ArrowLeft", "ArrowLeft");
  assert.equal(await tab.fen(), "x4/1o3/5/5/5 x");
});

test("a file that is too large, or no game, is refused", async (tab) => {
  await tab.upload(Buffer.alloc(9 << 20));
  await tab.sees("dialog .error", "larger than 8 MiB");
  await tab.key("Escape");
  await tab.paste("8/8/8/8/8/8/8/8 w");
  await tab.sees("dialog .error", "bad FEN");
});
