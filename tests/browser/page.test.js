import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";

import axe from "axe-core";

import { Tab, serve, tests } from "./driver.js";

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

test("a dead engine is told of, and the game goes on", async (tab, { server }) => {
  await tab.click("e2 e4");
  await tab.sees(".card", "Your move.");
  execFileSync("pkill", ["-KILL", "-P", server.pid]);
  await tab.sees(".banner", "The engine has stopped. Your game is kept.");
  await tab.press("Try again");
  await tab.click("g1 f3");
  await tab.page.locator(".moves button").nth(3).waitFor();
});

test(
  "a dead server is told of, and the game can be saved or resumed",
  async (tab, { server, context }) => {
    await tab.start("Chess", "Two people");
    await tab.click("e2 e4");
    await server.stop("SIGKILL");
    await tab.sees(".banner", /server does not answer.*Your game is kept/);
    await tab.button("Try again").click();
    assert.match(await tab.download("Save the game"), /^moves e2e4$/m);

    const next = await serve([], { port: new URL(server.url).port });
    try {
      const second = await Tab.open(context, next.url);
      await second.button("New game").click();
      await second.press("Resume the last game");
      await second.sees(".moves", "1.e4");
    } finally {
      await next.stop();
    }
  },
  { expected: /WebSocket connection .* failed/ },
);

test(
  "it speaks the browser's Korean, and changes language and theme",
  async (tab) => {
    await tab.sees(".status", "백 차례입니다.");
    await tab.press("배우기");
    await tab.sees(".sentence", "MAX 차례");
    await tab.button("English").click();
    await tab.sees(".sentence", "MAX is to move");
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
        assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), width);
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
      await tab.choose("MCTS");
      await tab.settle();
      await tab.press("To the end");
      await check();
      for (const dialog of ["New game", "Open", "Save"]) {
        await tab.press(dialog);
        await check();
        await tab.key("Escape");
      }
    },
    { colorScheme, viewport: { width, height: 760 } },
  );
}

test("neither another screen nor another game loses moves", async (tab) => {
  await tab.press("Analyse");
  await tab.type("e4 e5");
  await tab.press("Play");
  await tab.sees(".moves", "No moves yet.");
  await tab.press("Analyse");
  await tab.sees(".variation", "1.e4e5");
  await tab.paste("1. d4 d5");
  await tab.closed();
  await tab.button("New game").click();
  await tab.press("Resume the last game");
  await tab.sees(".variation", "1.e4e5");
});

test("a game that the release left in the browser can be resumed", async (tab) => {
  const kept = JSON.parse(await readFile("tests/released/934915a/browser.json", "utf8"));
  await tab.page.evaluate((items) => Object.assign(localStorage, items), kept);
  await tab.button("New game").click();
  await tab.press("Resume the last game");
  await tab.sees(".moves", "1.e4e52.Nf3Nc63.Bc4Bc54.O-O");
  await tab.type("Nf6");
  assert.equal(
    await tab.fen(),
    "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 6 5",
  );
});

test("a typed move past the server's limit is refused with that limit", async (tab) => {
  await tab.start("Chess", "Two people");
  const field = tab.page.getByLabel("Type a move");
  await field.evaluate((it) => (it.value = "a".repeat(2 ** 20)));
  await field.press("Enter");
  await tab.sees("body", "That is larger than 1 MiB.");
});
