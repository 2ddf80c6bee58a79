// Starts `plyad web`, and drives its page. PLYAD names the program, and PLYAD_BROWSER may be `firefox`.
// CHROMIUM or FIREFOX names the browser's program, if it is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

export const BINARY = process.env.PLYAD ?? "target/debug/plyad";

export const IS_FIREFOX = process.env.PLYAD_BROWSER === "firefox";

export function launch() {
  const find = (name) =>
    process.env[name.toUpperCase()] ?? execFileSync("which", [name]).toString().trim();
  return IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: find("firefox") })
    : chromium.launch({ executablePath: find("chromium"), args: ["--disable-quic"] });
}

const scratch = mkdtempSync(join(tmpdir(), "plyad-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Each server has a shelf of its own, unless it is given one. */
export async function serve(args = [], { program = BINARY, port = 0, shelf } = {}) {
  shelf ??= join(mkdtempSync(join(scratch, "home-")), "shelf");
  const server = spawn(program, ["web", "--port", port, "--no-open", "--shelf", shelf, ...args]);
  const exited = once(server, "exit");
  const [url] = await once(createInterface(server.stdout), "line");
  return {
    url,
    shelf,
    pid: server.pid,
    stop: (signal = "SIGINT") => server.kill(signal) && exited,
  };
}

/** A tab, as a user sees it. */
export class Tab {
  errors = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.errors.push(error.stack));
    tab.page.on("console", (line) => line.type() === "error" && tab.errors.push(line.text()));
    await tab.page.goto(url);
    await tab.settle();
    return tab;
  }

  async settle() {
    await this.page.locator("main[aria-busy=false]:not(:has([aria-busy=true])) .screen").waitFor();
  }

  button(name) {
    const exact = typeof name === "string";
    return this.page.getByRole("button", { name, exact }).last();
  }

  async press(name) {
    await this.button(name).click();
    await this.settle();
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async choose(name) {
    await this.page.getByRole("radio", { name, exact: true }).last().check();
  }

  /** Sets menus and fields by their labels. */
  async set(fields) {
    for (const [name, value] of Object.entries(fields)) {
      const label = this.page.locator(`.field:has(> span:text-is("${name}")):visible`).last();
      const control = label.locator("select, input");
      const isMenu = await control.evaluate((element) => element.tagName === "SELECT");
      await (isMenu ? control.selectOption(value) : control.clear());
      if (!isMenu) await control.pressSequentially(value);
    }
  }

  async start(game, players, fields = {}, ...more) {
    await this.button("New game").click();
    for (const name of [game, players, ...more]) await this.choose(name);
    await this.set(fields);
    await this.button("Start").click();
    await this.closed();
  }

  async closed() {
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await this.settle();
  }

  cell(name) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  /** Clicks cells, each once a move may be made. */
  async click(cells) {
    for (const name of cells.split(/(?<!column|row) (?!row)/)) {
      await this.page.locator(".cells :is(.origin, [aria-description])").first().waitFor();
      await this.cell(name).click();
      await this.settle();
    }
  }

  async type(moves) {
    const field = this.page.getByLabel("Type a move");
    for (const move of moves.split(" ")) {
      await field.fill(move);
      await field.press("Enter");
      await this.page.waitForFunction((it) => it.value === "", await field.elementHandle());
      await this.settle();
    }
    await field.blur();
  }

  async paste(text) {
    await this.button("Open").click();
    await this.page.locator("dialog textarea").fill(text);
    await this.button("Open the text").click();
  }

  /** Opens a text that is one game. */
  async load(text) {
    await this.paste(text);
    await this.closed();
  }

  /** Goes on with the game on the shelf that has this text. */
  async resume(text) {
    await this.button("My games").click();
    await this.page.locator(".listing button", { hasText: text }).first().click();
    await this.closed();
  }

  /** Presses a button, and then answers its question with the button of the same name. */
  async confirm(name) {
    await this.button(name).click();
    await this.page.locator("dialog .end").last().getByRole("button", { name }).click();
  }

  async upload(buffer) {
    await this.button("Open").click();
    const file = { name: "game", mimeType: "text/plain", buffer: Buffer.from(buffer) };
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  async download(name) {
    // Playwright hears of no download in a stock Firefox, so there the file is taken on its way.
    if (IS_FIREFOX) {
      const trap = await this.page.evaluateHandle(() => ({
        text: new Promise((resolve) => {
          const create = URL.createObjectURL;
          let last;
          URL.createObjectURL = (file) => create((last = file));
          HTMLAnchorElement.prototype.click = () => resolve(last.text());
        }),
      }));
      await this.button(name).click();
      return trap.evaluate((it) => it.text);
    }
    const download = this.page.waitForEvent("download");
    await this.button(name).click();
    return readFile(await (await download).path(), "utf8");
  }

  async save(format) {
    await this.button("Save").click();
    return this.download(format);
  }

  /** Waits for an element with this text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  label(cell) {
    return this.cell(cell).getAttribute("aria-label");
  }

  moves() {
    return this.texts(".moves button");
  }

  fen() {
    return this.page.locator(".board").getAttribute("data-fen");
  }
}

let browser;

/** Call it once in a file of tests. It returns a `test` that gets a tab, which must log no error. */
export function tests() {
  after(async () => (await browser)?.close());
  return (name, body, { args, program, start = serve, expected = /^$/, skip, ...options } = {}) =>
    test(
      name,
      { skip: skip || (IS_FIREFOX && options.hasTouch && "it cannot be given a finger") },
      async () => {
        const server = await start(args, { program });
        const context = await (
          await (browser ??= launch())
        ).newContext({ locale: "en", ...options });
        context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
        try {
          const tab = await Tab.open(context, server.url);
          await body(tab, { server, context });
          assert.deepEqual(
            tab.errors.filter((error) => !expected.test(error)),
            [],
          );
        } finally {
          await context.close();
          await server.stop();
        }
      },
    );
}
