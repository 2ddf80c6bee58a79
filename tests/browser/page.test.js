import assert from "node:assert/strict";

import axe from "axe-core";

import { Tab, tests } from "./driver.js";

const test = tests();

test("a reload loses nothing, and each tab has its own game", async (tab, { server, context }) => {
  await tab.start("Go", "Two people", { Size: "9", Komi: "5.5" });
  await tab.click("E5 C3 G7");
  await tab.press("Analyse");
  await tab.key("ArrowLeft");
  await tab.click("C7");
  await tab.press("Flip the board");
  const second = await Tab.open(context, server.url);
  await second.click("e2 e4");

  const shown = async () => [
    await tab.fen(),
    await tab.texts(".moves button, .facts, nav [aria-current]"),
    await tab.page.getByRole("gridcell").first().getAttribute("aria-label"),
  ];
  const before = await shown();
  await tab.page.reload();
  await tab.settle();
  assert.deepEqual(await shown(), before);
  await second.sees(".moves", "1.e4");

  await tab.press("Learn");
  await tab.key("ArrowRight", "ArrowRight");
  await tab.page.reload();
  await tab.sees(".counter", /^2 \//);
});

test(
  "it speaks the browser's Korean, and changes language and theme",
  async (tab) => {
    await tab.sees(".status", "백 차례입니다.");
    await tab.page.getByLabel("수 입력").fill("e1e3");
    await tab.key("Enter");
    await tab.sees(".banner", "e1의 기물은 그렇게 움직일 수 없습니다");
    await tab.press("배우기");
    await tab.sees(".sentence", "루트 하나에서 시작");
    await tab.button("English").click();
    await tab.sees(".sentence", "starts with only the root");
    const colour = () => tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await colour();
    await tab.press("Light or dark");
    assert.notEqual(await colour(), light);
  },
  { locale: "ko-KR" },
);

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(
    `every screen passes axe's checks and fits the window: ${colorScheme}, ${width}`,
    async (tab) => {
      const check = async () => {
        await tab.page.evaluate(axe.source);
        const { violations } = await tab.page.evaluate(() => window.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => [id, nodes[0].html]),
          [],
        );
        assert.ok((await tab.page.evaluate(() => document.documentElement.scrollWidth)) <= width);
      };
      await tab.start("Chess", "Two people", {}, "5+3");
      await tab.type("f3 e5 g4");
      await check();
      await tab.press("Analyse");
      await tab.press("Review the game");
      await tab.sees(".moves", "g4??");
      await tab.sees(".best-lines:not(.stale)", "Qh4#");
      await check();
      await tab.press("Learn");
      await tab.press("To the end");
      await check();
      await tab.press("Practise");
      await tab.choose("Flat Monte Carlo");
      await tab.settle();
      await tab.press("Show the answer");
      await check();
      await tab.press("Analyse");
      for (const dialog of ["New game", "My games", "Open", "Save", "Tags", "Edit the board"]) {
        await tab.press(dialog);
        await check();
        await tab.key("Escape");
      }
    },
    { colorScheme, viewport: { width, height: 760 } },
  );
}

test("a typed move past the server's limit is refused with that limit", async (tab) => {
  await tab.start("Chess", "Two people");
  const field = tab.page.getByLabel("Type a move");
  await field.evaluate((it) => (it.value = "a".repeat(2 ** 20)));
  await field.press("Enter");
  await tab.sees("body", "That is larger than 1 MiB.");
});
