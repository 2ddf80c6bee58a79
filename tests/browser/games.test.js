// The ways to make a move, and the marks, that only some of the built-in games have.

import assert from "node:assert/strict";

import { tests } from "./driver.js";

const test = tests();

/** Black's king can go either way round a ring of four men, or leave it halfway. */
const RING = "B:W6,7,14,15,K22,30,31:BK2,4";

async function checkers(tab, fen) {
  await tab.start("Checkers", "Two people");
  await tab.load(fen);
  await tab.press("Play");
}

async function drag(tab, from, to) {
  await tab.cell(from).dragTo(tab.cell(to));
  await tab.settle();
}

test("Ataxx starts with the gaps that are shown, and a stone clones or jumps", async (tab) => {
  await tab.button("New game").click();
  await tab.choose("Ataxx");
  await tab.choose("Two people");
  await tab.set({ Layout: "No. 1" });
  await tab.page.locator("dialog .wall").nth(3).waitFor();
  await tab.button("Start").click();
  await tab.closed();
  assert.equal(await tab.label("c3"), "c3, gap");

  await tab.click("f2 a1");
  assert.deepEqual([await tab.count(".target:not(.far)"), await tab.count(".far")], [3, 4]);
  await tab.click("c2");
  await drag(tab, "a7", "b7");
  await drag(tab, "g7", "e7");
  await tab.click("f2 e2");
  assert.deepEqual(await tab.moves(), ["1.f2", "a1c2", "2.b7", "g7e7", "3.e2"]);
});

test("a multiple jump is made a square at a time, by clicks, drags or keys", async (tab) => {
  await checkers(tab, RING);
  assert.deepEqual([await tab.label("2"), await tab.count(".crown")], ["2, Black king", 2]);
  await tab.click("4");
  assert.equal(await tab.count(".selected"), 1, "the only man that can move is pointed out");
  await tab.click("2 9 18");
  assert.equal(await tab.fen(), RING);
  await tab.click("11 2");
  await tab.sees(".status", "2x9x18x11x2");
  assert.equal(await tab.count(".last"), 4);

  await tab.press("Undo");
  await drag(tab, "2", "9");
  await tab.cell("9").press("Escape");
  assert.equal(await tab.count(".trail"), 0);
  await drag(tab, "2", "11");
  await drag(tab, "11", "18");
  await tab.cell("25").press("Enter");
  await tab.sees(".status", "2x11x18x25");
});

test("a jump straight to the end asks which way, if there are two", async (tab) => {
  await checkers(tab, RING);
  await tab.press("Flip the board");
  await drag(tab, "2", "25");
  assert.deepEqual((await tab.texts(".choices button")).sort(), ["2x11x18x25", "2x9x18x25"]);
  await tab.press("2x9x18x25");
  await tab.sees(".status", "2x9x18x25");
  await checkers(tab, "B:W6,14,30:B2");
  await tab.click("2 18");
  await tab.sees(".status", "2x9x18");
});

test(
  "janggi is set up, played and passed in Korean, on a phone",
  async (tab) => {
    await tab.button("새 게임").click();
    await tab.choose("장기");
    await tab.choose("2인 대국");
    await tab.set({ "초 상차림": "상마상마", "한 상차림": "상마마상" });
    await tab.page.locator("dialog .board[data-fen^=rbna1anbr][data-fen*=RBNA1ABNR]").waitFor();
    await tab.button("시작").click();
    await tab.closed();
    assert.equal(await tab.count(".board .octagon"), 32);
    assert.equal(await tab.label("b1"), "b1, 초 상");
    for (const cell of ["a4", "b4"]) await tab.cell(cell).tap();
    await tab.sees(".status", "한 차례입니다.");
    await tab.press("패스");
    assert.deepEqual(await tab.moves(), ["1.a4b4", "패스"]);
    assert.equal(await tab.count(".barred"), 0);
    assert.ok((await tab.page.evaluate("document.documentElement.scrollWidth")) <= 360);
  },
  { locale: "ko", hasTouch: true, colorScheme: "dark", viewport: { width: 360, height: 700 } },
);

test("renju marks a forbidden point while Black is to move, on every screen", async (tab) => {
  await tab.start("Renju", "Two people");
  await tab.type("f8 a1 g8 a3 h6 a5 h7");
  assert.equal(await tab.count(".barred"), 0);
  await tab.click("a7 h8");
  assert.equal(await tab.label("h8"), "h8, empty, forbidden");
  for (const screen of ["Play", "Analyse", "Learn"]) {
    await tab.press(screen);
    assert.equal(await tab.count(".barred"), 1);
  }
});
