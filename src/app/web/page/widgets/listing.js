// A list of games that can be searched.

import { button, fill, html } from "../dom.js";
import { called, say } from "../language.js";

/** @import { Content } from "../dom.js" */
/** @import { Summary } from "../messages.js" */

/**
 * @typedef {object} Item
 * @property {string} heading what comes before the players' names
 * @property {Summary} summary
 * @property {() => unknown} open
 * @property {Content} [beside]
 */

/** No more are drawn, however many are found. */
const MOST_SHOWN = 200;

/**
 * @param {Item} item
 * @returns {[string, string]} its title and its details
 */
function describe({ heading, summary: { players, event, date, ending, plies, remark, sides } }) {
  const unnamed = sides?.map(called) ?? [say("firstPlayer"), say("secondPlayer")];
  const names = players.some(Boolean) && players.map((it) => it ?? "?").join(" – ");
  const winner = ending && (players[ending.winner - 1] ?? unnamed[ending.winner - 1]);
  const result = ending && (ending.winner === 0 ? say("drawn") : say("wonBy", String(winner)));
  const details = [result, say("plies", plies), event, date, remark];
  return [
    [heading, names].filter(Boolean).join(heading.endsWith(".") ? " " : ": "),
    details.filter(Boolean).join(" · "),
  ];
}

/**
 * @param {Item[]} items
 * @returns {{ element: HTMLElement, search: HTMLInputElement, draw: () => void }}
 */
export function listing(items) {
  const search = html("input", {
    type: "search",
    "aria-label": say("searchGames"),
    placeholder: say("searchGames"),
  });
  const [count, list] = [
    html("p", { class: "note", role: "status" }),
    html("div", { class: "listing" }),
  ];
  const draw = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const described = items.map((item) => ({ item, texts: describe(item) }));
    const found = described.filter(({ texts }) =>
      words.every((it) => texts.join(" ").toLowerCase().includes(it)),
    );
    fill(
      count,
      found.length > MOST_SHOWN
        ? say("firstFound", MOST_SHOWN, found.length)
        : say("found", found.length),
    );
    const rows = found.slice(0, MOST_SHOWN).map(({ item, texts: [title, details] }) => {
      const lines = [html("strong", {}, title), " ", html("span", { class: "note" }, details)];
      return html("div", {}, button(item.open, { class: "quiet" }, ...lines), item.beside);
    });
    fill(list, ...rows);
  };
  search.addEventListener("input", draw);
  draw();
  return { element: html("div", { class: "stack" }, search, count, list), search, draw };
}
