// No game is lost, whatever becomes of a tab, an engine, the server or a store.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";

import { Tab, serve, tests } from "./driver.js";

const test = tests();
/** What a browser logs of a server that is gone or refuses. */
const expected = /WebSocket|Failed to load resource|establish a connection|was interrupted/;

/** Runs `body` on a tab of another server. */
async function elsewhere(context, options, body) {
  const server = await serve([], options);
  try {
    await body(await Tab.open(context, server.url));
  } finally {
    await server.stop();
  }
}

/** The first moves of each game on the shelf. */
async function shelved(tab) {
  await tab.button("My games").click();
  await tab.sees("dialog .stack p");
  const texts = await tab.texts(".listing .note");
  await tab.key("Escape");
  return texts.map((it) => it.split(" · ").at(-1)).sort();
}

test("each tab's game is kept, on any port, until it is deleted", async (tab, {
  server,
  context,
}) => {
  await tab.start("Chess", "Two people");
  await tab.type("e4 e5");
  const second = await Tab.open(context, server.url);
  await second.load("1. d4 {mine} d5");
  assert.deepEqual(await shelved(second), ["d4 d5", "e4 e5"]);
  await second.page.close();
  await elsewhere(context, { shelf: server.shelf }, async (other) => {
    await other.resume("d4 d5");
    await other.sees(".comment", "mine");
    await other.button("My games").click();
    await other.page.getByRole("searchbox").fill("e4");
    await other.confirm("Delete");
    await other.sees("dialog", "0 games");
  });
  assert.deepEqual(await shelved(tab), ["d4 d5"]);
});

test("two tabs that change one game both keep theirs", async (tab, { server, context }) => {
  await tab.start("Chess", "Two people");
  await tab.type("e4");
  const second = await Tab.open(context, server.url);
  await second.resume("e4");
  await second.type("c5");
  await tab.type("e5");
  await shelved(second);
  assert.deepEqual(await shelved(tab), ["e4 c5", "e4 e5"]);
});

test("neither another screen nor another game loses moves", async (tab) => {
  await tab.press("Analyse");
  await tab.type("e4 e5");
  await tab.press("Play");
  await tab.sees(".moves", "No moves yet.");
  await tab.press("Analyse");
  await tab.sees(".variation", "1.e4e5");
  await tab.load("1. d4 d5");
  await tab.resume("0 moves");
  await tab.sees(".variation", "1.e4e5");
});

test("a game that the release left in the browser is on the shelf", async (tab) => {
  const kept = JSON.parse(await readFile("tests/released/934915a/browser.json", "utf8"));
  await tab.page.evaluate((items) => Object.assign(localStorage, items), kept);
  await tab.page.reload();
  await tab.resume("7 moves");
  await tab.sees(".moves", "1.e4e52.Nf3Nc63.Bc4Bc54.O-O");
  await tab.type("Nf6");
  assert.equal(
    await tab.fen(),
    "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 6 5",
  );
  await tab.page.reload();
  assert.equal((await shelved(tab)).length, 1);
});

test("the release's handicap, result, review and variation come along", async (tab) => {
  const kept = JSON.parse(await readFile("tests/released/934915a/browser-go.json", "utf8"));
  await tab.page.evaluate((items) => Object.assign(localStorage, items), kept);
  await tab.page.reload();
  await tab.resume("Go 9");
  await tab.sees(".facts", "komi 0.5 + 2 for the handicap");
  await tab.sees(".variation", "3.D44.D5");
  await tab.sees(".moves button", "A1?");
  assert.match(await tab.save("SGF"), /HA\[2\].*RE\[B\+R/s);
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

test("an engine that hangs is told of, and can be restarted", async (tab, { server }) => {
  await tab.click("e2 e4");
  await tab.sees(".card", "Your move.");
  execFileSync("pkill", ["-STOP", "--newest", "-P", server.pid]);
  await tab.click("g1 f3");
  await tab.sees(".banner", "The engine is slow");
  await tab.button("Restart it").click();
  await tab.page.locator(".moves button").nth(3).waitFor();
});

test(
  "a server that hangs, dies or restarts is told of, and the advice works",
  async (tab, { server, context }) => {
    await tab.start("Chess", "Two people");
    await tab.click("e2 e4");
    process.kill(server.pid, "SIGSTOP");
    await tab.sees(".banner", "slow to answer").finally(() => process.kill(server.pid, "SIGCONT"));
    await tab.page.getByText("slow to answer").waitFor({ state: "detached" });
    await tab.click("e7 e5");
    await server.stop("SIGKILL");
    await tab.sees(".banner", "server has stopped");
    assert.match(await tab.download("Save the game"), /1\. e4 e5/);
    await elsewhere(context, { port: new URL(server.url).port }, async (next) => {
      await tab.sees(".banner", "server was restarted");
      await next.resume("e4 e5");
      await next.type("Nf3");
    });
  },
  { expected },
);

test(
  "a store that is full, or a folder that cannot be used, is told of",
  async (tab, { server }) => {
    await tab.start("Chess", "Two people");
    await writeFile(server.shelf, "a file in its way");
    await tab.type("e4");
    await tab.sees(".banner", "folder cannot be used");
    assert.deepEqual(await shelved(tab), ["e4"]);
    await tab.page.evaluate(() => {
      IDBDatabase.prototype.transaction = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await tab.type("e5");
    await tab.sees(".banner", "could not be kept anywhere");
    assert.match(await tab.download("Save the game"), /1\. e4 e5/);
  },
  { expected },
);

test("with every store of the browser blocked, the folder keeps the games", async (tab) => {
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  await tab.page.reload();
  await tab.load("1. c4");
  await tab.sees(".banner", "does not let this page store games");
  assert.deepEqual(await shelved(tab), ["c4"]);
});
