// How an estimate of flat Monte Carlo settles, with its error band and any true value.

import { html, svg } from "../dom.js";
import { say } from "../language.js";

/**
 * @typedef {object} Estimates
 * @property {string} name the move that is looked at
 * @property {number[]} results those of its games so far: 1, 0.5 or 0
 * @property {number[][]} others the same for the other moves
 * @property {number} most the games that a move gets in the end
 * @property {number | undefined} truth its result with best play, if the solver knows that
 */

const [WIDTH, HEIGHT, LEFT] = [300, 110, 26];
/** No curve has many more points. */
const POINTS = 150;
/** So many standard errors either way hold the mean 19 times in 20. */
const ERRORS = 1.96;

/**
 * The band is Wilson's, which unlike the plain one is honest after a few games that all ended alike.
 * @param {number[]} results
 * @param {number} most
 * @returns {{ games: number, mean: number, low: number, high: number }[]}
 */
function curveOf(results, most) {
  let wins = 0;
  return results.flatMap((result, index) => {
    const games = index + 1;
    const [mean, share] = [(wins += result) / games, ERRORS ** 2 / games];
    if (games % Math.ceil(most / POINTS) > 0 && games < results.length) return [];
    const [middle, reach] = [
      mean + share / 2,
      Math.sqrt(share * mean * (1 - mean) + share ** 2 / 4),
    ];
    return {
      games,
      mean,
      low: (middle - reach) / (1 + share),
      high: (middle + reach) / (1 + share),
    };
  });
}

/**
 * @param {Estimates} estimates
 * @returns {HTMLElement}
 */
export function convergence({ name, results, others, most, truth }) {
  const y = (/** @type {number} */ value) => 8 + (HEIGHT - 26) * (1 - value);
  /** @type {(curve: ReturnType<typeof curveOf>, key: "mean" | "low" | "high") => string[]} */
  const points = (curve, key) =>
    curve.map(
      (it) =>
        `${LEFT + ((WIDTH - LEFT - 4) * (it.games - 1)) / Math.max(most - 1, 1)} ${y(it[key])}`,
    );
  /** @type {(name: string, value: number) => SVGElement} */
  const level = (name, value) =>
    svg("path", { class: name, d: `M${LEFT} ${y(value)}H${WIDTH - 4}` });
  const own = curveOf(results, most);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    ...[0, 0.5, 1].flatMap((it) => [
      level("rule", it),
      svg("text", { x: LEFT - 4, y: y(it) }, String(it)),
    ]),
    svg("text", { x: WIDTH - 4, y: HEIGHT - 7 }, say("gamesAxis", most)),
    ...others.map((it) =>
      svg("polyline", { class: "other", points: points(curveOf(it, most), "mean").join(" ") }),
    ),
    svg("polygon", {
      class: "band",
      points: [...points(own, "high"), ...points(own, "low").reverse()].join(" "),
    }),
    svg("polyline", { class: "estimate", points: points(own, "mean").join(" ") }),
    truth !== undefined && level("truth", truth),
  );
  const { mean, low, high } = own[own.length - 1];
  const words = [say("estimateOf", name, ...[mean, low, high].map((it) => it.toFixed(3)))];
  if (truth !== undefined) words.push(say("trueValue", truth));
  return html(
    "figure",
    { class: "convergence" },
    picture,
    html("figcaption", { class: "note" }, words.join(" ")),
  );
}
