// The bar at the top.

import { button, html, set } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { language, say } from "../language.js";
import { retain } from "../preferences.js";
import { newGameDialog } from "./new-game.js";
import { openDialog, shelfDialog } from "./open.js";
import { saveDialog } from "./save.js";

/** @import { App } from "../app.js" */
/** @import { Mode } from "../state.js" */

/** @type {Mode[]} */
const MODES = ["play", "analyse", "learn"];

/**
 * @param {App} app
 * @returns {HTMLElement}
 */
export function header(app) {
  const tabs = MODES.map((mode) => button(() => app.enter(mode), {}, say(mode)));
  app.events.addEventListener("change", () => {
    tabs.forEach((tab, index) =>
      set(tab, { "aria-current": MODES[index] === app.state.mode && "page" }),
    );
  });
  /** @type {(picture: "plus" | "shelf" | "open" | "save", label: string, action: (app: App) => void) => Node} */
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
      command("shelf", say("shelf"), shelfDialog),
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
  retain("localStorage", "language", chosen);
  location.reload();
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (dataset.theme || system) === "dark" ? "light" : "dark";
  // Choosing the system's theme goes back to following it.
  dataset.theme = chosen === system ? "" : chosen;
  retain("localStorage", "theme", dataset.theme);
}
