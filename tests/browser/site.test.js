// The static page, whose engine is WebAssembly. `make site` builds it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

import { BINARY, Tab, tests } from "./driver.js";
import { SITE, askWorker, host } from "./hosting.js";

const anyTest = tests();
/** A search learns of `stop` when its blob cannot be read, and the browser logs that. */
const expected = /ERR_FILE_NOT_FOUND|blob:/;
const test = (name, body, site = SITE) =>
  anyTest(name, body, {
    start: () => host(site),
    expected,
    skip: !existsSync(site) && `${site} is not built`,
  });

test("it plays, analyses and teaches", async (tab) => {
  await tab.type("e4");
  await tab.page.locator(".moves button").nth(1).waitFor();
  await tab.press("Analyse");
  await tab.sees(".best-lines:not(.stale)", "2.");
  await tab.press("Learn");
  await tab.key("End");
  await tab.page.locator(".node").nth(5).waitFor();
});

test("every game gets the binary's moves", async (tab) => {
  const input = "query games";
  const games = JSON.parse(execFileSync(BINARY, { input }).toString().replace("response", ""));
  const names = games.map((it) => it.family).filter((it) => it !== "tree" && it !== "mnk");
  assert.ok(names.length >= 12);
  const searches = (game) => [
    `setoption name Game value ${game}`,
    ...["auto", "mcts", "uct"].flatMap((algorithm) => [
      `setoption name Algorithm value ${algorithm}`,
      `go nodes ${algorithm === "auto" && !/^(go(:|$)|hex)/.test(game) ? 20000 : 100}`,
    ]),
  ];
  const commands = [
    "setoption name Seed value 0",
    ...[...names, "go:9", "mnk:5x4x4"].flatMap(searches),
  ];
  const native = execFileSync(BINARY, ["--batch", "--protocol=ugi"], {
    input: commands.join("\n"),
  });
  /** Each move, with the score, the nodes and the line that came before it. */
  const answers = (lines) =>
    lines.flatMap((line, index) => {
      const info = lines.slice(0, index).findLast((it) => it.includes(" pv "));
      return line.startsWith("bestmove")
        ? [line, info.match(/score \S+ \S+|nodes \d+| pv .*/g)]
        : [];
    });
  const lines = await tab.page.evaluate(askWorker, commands);
  assert.deepEqual(answers(lines), answers(native.toString().split("\n")));
});

test("`stop` ends a search, and the engine answers meanwhile", async (tab) => {
  const heard = await tab.page.evaluate(async () => {
    const { connect } = await import(new URL("host.js", location.href));
    const [heard, { promise, resolve, reject }] = [[], Promise.withResolvers()];
    const onLine = (line) => {
      if (line.startsWith("info depth 3 ")) engine.send("isready");
      if (line === "readyok") engine.send("stop");
      if (!line.startsWith("info")) heard.push(line.split(" ")[0]);
      if (line.startsWith("response")) resolve(heard);
    };
    const engine = await connect("engine", { onLine, onClose: reject });
    ["go infinite", "query p1turn"].forEach(engine.send);
    return promise;
  });
  assert.deepEqual(heard, ["readyok", "bestmove", "response"]);
});

test("it works offline once it is loaded", async (tab, { server }) => {
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  server.stop();
  await tab.page.reload();
  await tab.settle();
  await tab.type("d4");
  await tab.page.locator(".moves button").nth(1).waitFor();
});

test("a link carries a game with its notes", async (tab, { context }) => {
  await tab.load("1. e4 {좋은 수} e5 (1... c5) 2. Nf3 *");
  await tab.key("ArrowLeft");
  await tab.button("Save").click();
  const field = tab.page.getByLabel("A link to this game");
  await tab.page.waitForFunction((it) => it.value, await field.elementHandle());
  const link = await field.inputValue();
  const other = await Tab.open(context, link);
  await other.sees(".moves", "좋은 수");
  await other.page.locator(`.board[data-fen="${await tab.fen()}"]`).waitFor();
  assert.deepEqual(await other.moves(), await tab.moves());
  await (await Tab.open(context, link.slice(0, -5))).sees(".banner", "damaged");
});

test(
  "a developer's own game plays with its network",
  async (tab) => {
    // The game gives no cells for its moves, but their names do.
    await tab.click("a6");
    await tab.click("b6");
    await tab.page.locator(".moves button").nth(1).waitFor();
    assert.equal((await tab.moves())[0], "1.a6b6");
    const lines = await tab.page.evaluate(askWorker, ["setoption name Seed value 0", "go depth 3"]);
    const native = execFileSync("target/debug/examples/in_a_page", ["--batch", "--game=clobber"], {
      input: "go depth 3",
    });
    const score = (text) => text.match(/score cp (\S+)/g).at(-1);
    assert.equal(score(lines.join("\n")), score(native.toString()));
    assert.notEqual(score(lines.join("\n")), "score cp 0");
  },
  `${SITE}-example`,
);
