import assert from "node:assert/strict";
import { dirname } from "node:path";

import { BINARY, tests } from "./driver.js";

const test = tests();

test("Hex has hexagons, goal edges and an option that its saved games keep", async (tab) => {
  await tab.button("New game").click();
  await tab.choose("Hex");
  await tab.choose("Two people");
  await tab.set({ Size: "7" });
  await tab.page.getByLabel("Swap").check();
  await tab.button("Start").click();
  await tab.closed();
  assert.equal(await tab.count(".board .goal"), 4);
  await tab.click("g1");
  await tab.press("swap");
  await tab.click("g7");
  const fen = "7/7/7/7/7/7/o5x o";
  assert.equal(await tab.fen(), fen);

  for (const format of ["SGF", "PGN", "Saved game"]) {
    const text = await tab.save(format);
    assert.match(text, /Swap=true/);
    await tab.start("Chess", "Two people");
    await tab.load(text);
    assert.equal(await tab.fen(), fen);
  }
});

test(
  "Fox and Geese has its glyphs and no corners, on every screen",
  async (tab) => {
    await tab.start("fox", "Two people");
    await tab.cell("d3").dragTo(tab.cell("d4"));
    await tab.settle();
    await tab.click("d5 d3");
    assert.equal(await tab.label("d3"), "d3, Fox 狐, last move");
    assert.equal(await tab.label("a1"), "a1, not on the board");
    for (const screen of ["Analyse", "Learn"]) {
      await tab.press(screen);
      await tab.sees(".board .described", "狐");
      assert.equal(await tab.count(".board .described"), 13);
    }
  },
  { program: `${dirname(BINARY)}/examples/fox` },
);
