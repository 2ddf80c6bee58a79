// The tables beside a simulation. Each number in them follows from the others on the screen.

import { html } from "../dom.js";
import { say } from "../language.js";
import { moveName } from "../widgets/moves.js";

/** @import { Child, Choice } from "../messages.js" */
/** @import { Figures } from "./lesson.js" */

const [FEWEST_DIGITS, MOST_DIGITS] = [3, 6];

/**
 * @param {Child} child
 * @param {number} fewest
 * @returns {string[]} its mean, its bonus and their sum, with the fewest decimals at which they add up
 */
function termsOf({ wins, visits, bonus }, fewest) {
  for (let digits = fewest; ; digits++) {
    const [mean, extra, sum] = [wins / visits, bonus, wins / visits + bonus].map((it) =>
      Math.round(it * 10 ** digits),
    );
    if (mean + extra === sum || digits >= MOST_DIGITS) {
      return [mean, extra, mean + extra].map((it) => (it / 10 ** digits).toFixed(digits));
    }
  }
}

/**
 * @param {Choice} choice
 * @returns {string[][]} each child's terms, with so many decimals that none seems to beat the best
 */
export function allTerms({ children }) {
  const scores = children.map(({ wins, visits, bonus }) => wins / visits + bonus);
  for (let fewest = FEWEST_DIGITS; ; fewest++) {
    const terms = children.map((it) => termsOf(it, fewest));
    const sums = terms.map((it) => Number(it[2]));
    const top = sums[scores.indexOf(Math.max(...scores))];
    if (fewest === MOST_DIGITS || !sums.some((it) => it > top)) return terms;
  }
}

/**
 * @param {Choice} choice
 * @param {number} weight the constant c
 * @returns {Figures} each child's upper confidence bound
 */
export function boundsTable(choice, weight) {
  const [{ children, chosen, untried }, terms] = [choice, allTerms(choice)];
  const rows = children.map(({ name, wins, visits, proven }, index) => [
    moveName(name),
    `${wins}/${visits}`,
    ...(proven ? ["", "", say(`proven-${proven}`)] : terms[index]),
  ]);
  if (untried > 0) rows.push([say("untried", untried), "0/0", "", "", "∞"]);
  const head = [say("move"), "w/n", say("mean"), say("bonus"), "UCB"];
  const index = children.findIndex(({ move }) => move === chosen.move);
  return {
    caption: `N = ${choice.visits}, c = ${weight}`,
    head,
    rows,
    chosen: index < 0 ? children.length : index,
  };
}

/**
 * @param {Figures} figures
 * @returns {Figures} only its counts, for a student to work from
 */
export function bare({ caption, head, rows }) {
  return { caption, head: head.slice(0, 2), rows: rows.map((it) => it.slice(0, 2)), chosen: -1 };
}

/**
 * @param {Pick<Child, "move" | "name" | "wins" | "visits">[]} children
 * @param {string} move
 * @returns {Figures}
 */
export function meansTable(children, move) {
  const rows = children.map(({ name, wins, visits }) => [
    moveName(name),
    `${wins}/${visits}`,
    (wins / visits).toFixed(FEWEST_DIGITS),
  ]);
  const head = [say("move"), "w/n", say("mean")];
  return { head, rows, chosen: children.findIndex((child) => child.move === move) };
}

/**
 * @param {Figures} figures
 * @returns {HTMLTableElement}
 */
export function table({ caption, head, rows, chosen }) {
  const titles = html("tr", {}, ...head.map((title) => html("th", { scope: "col" }, title)));
  const row = (/** @type {string[]} */ cells, /** @type {number} */ index) =>
    html(
      "tr",
      { "aria-current": index === chosen && "true" },
      ...cells.map((cell) => html("td", {}, cell)),
    );
  return html(
    "table",
    {},
    caption && html("caption", {}, caption),
    html("thead", {}, titles),
    html("tbody", {}, ...rows.map(row)),
  );
}
