// The bar at the top, and the banner below it that tells of trouble.

import { button, fill, html, set } from "../dom.js";
import { Lost } from "../engine.js";
import { icon, iconButton } from "../icons.js";
import { language, say } from "../language.js";
import { enter } from "../state.js";
import { openDialog, saveDialog, saveOwnFormat } from "./files.js";
import { newGameDialog } from "./new-game.js";

/** @import { App } from "../app.js" */
/** @import { Mode } from "../state.js" */

/** @type {Mode[]} */
const MODES = ["play", "analyse", "learn"];

/**
 * @param {App} app
 * @returns {HTMLElement}
 */
export function header(app) {
  const tabs = MODES.map((mode) =>
    button(() => app.update((state) => enter(state, mode)), {}, say(mode)),
  );
  app.events.addEventListener("change", () => {
    tabs.forEach((tab, index) =>
      set(tab, { "aria-current": MODES[index] === app.state.mode && "page" }),
    );
  });
  /** @type {(picture: "plus" | "open" | "save", label: string, action: (app: App) => void) => Node} */
  const command = (picture, label, action) =>
    button(
      () => action(app),
      { class: "quiet", title: label },
      icon(picture),
      html("span", {}, label),
    );
  const otherLanguage = language === "ko" ? "en" : "ko";
  return html(
    "header",
    {},
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), "Plyad"),
    html("nav", { "aria-label": say("screens") }, ...tabs),
    html(
      "div",
      { class: "commands" },
      command("plus", say("newGame"), newGameDialog),
      command("open", say("open"), openDialog),
      command("save", say("save"), saveDialog),
      button(
        () => speak(otherLanguage),
        { class: "quiet", lang: otherLanguage },
        say("otherLanguage"),
      ),
      iconButton("theme", say("theme"), toggleTheme),
    ),
  );
}

/** @param {string} chosen */
function speak(chosen) {
  localStorage.setItem("language", chosen);
  location.reload();
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (dataset.theme || system) === "dark" ? "light" : "dark";
  // Choosing the system's theme goes back to following it.
  dataset.theme = chosen === system ? "" : chosen;
  localStorage.setItem("theme", dataset.theme);
}

/**
 * @param {App} app
 * @returns {HTMLElement}
 */
export function banner(app) {
  const element = html("div", { class: "banner", role: "alert" });
  app.events.addEventListener("change", () => fill(element));
  app.events.addEventListener("trouble", (event) => {
    const error = /** @type {CustomEvent<Error>} */ (event).detail;
    const isLost = error instanceof Lost;
    fill(
      element,
      html("span", {}, isLost ? `${error.message} ${say("gameKept")}` : error.message),
      isLost && button(() => app.update(), {}, say("tryAgain")),
      isLost && button(() => saveOwnFormat(app.state), {}, say("saveTheGame")),
      !isLost && iconButton("close", say("close"), () => fill(element)),
    );
  });
  return element;
}
