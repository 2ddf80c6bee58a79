// The chessmen, drawn in a box of 100. Each is shapes from back to front, and lines upon them.

import { svg } from "../dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @returns {string}
 */
function ball(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}

const BASE = "M23 88h54v-5a6 6 0 0 0-6-6H29a6 6 0 0 0-6 6z";

/** @type {Record<string, { shapes: string[], lines?: string }>} */
const MEN = {
  p: {
    shapes: [
      "M35 78c6-7 9-15 9-26h12c0 11 3 19 9 26z",
      ball(50, 35, 12),
      "M39 46h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
      "M27 88h46v-5a6 6 0 0 0-6-6H33a6 6 0 0 0-6 6z",
    ],
  },
  r: {
    shapes: ["M32 77l4-37h28l4 37z", "M27 17h11v9h7v-9h10v9h7v-9h11v16l-8 8H35l-8-8z", BASE],
    lines: "M38 41h24M34 77h32",
  },
  n: {
    shapes: [
      "M31 77c0-13 12-18 17-31-4 4-9 5-13 6l-5 6c-6 2-13-3-13-9l12-19c2-4 5-6 8-8l1-11 10 9c19 1 29 22 25 57z",
      BASE,
    ],
    lines: `${ball(37, 34, 1.2)}M55 28c9 6 12 20 11 38M34 77h32`,
  },
  b: {
    shapes: [
      "M34 77c6-4 8-8 8-14h16c0 6 2 10 8 14z",
      "M50 19c11 8 19 17 19 27 0 7-4 12-10 14H41c-6-2-10-7-10-14 0-10 8-19 19-27z",
      ball(50, 15, 5),
      "M38 59h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
      BASE,
    ],
    lines: "M57 33l-8 13M40 59h20M36 77h28",
  },
  q: {
    shapes: [
      "M31 77L16 34l19 18-3-29 12 25 6-30 6 30 12-25-3 29 19-18-15 43z",
      [
        ball(15, 31, 4.5),
        ball(32, 20, 4.5),
        ball(50, 15, 4.5),
        ball(68, 20, 4.5),
        ball(85, 31, 4.5),
      ].join(""),
      BASE,
    ],
    lines: "M33 66q17-6 34 0M34 77h32",
  },
  k: {
    shapes: [
      "M47 8h6v7h7v6h-7v13h-6V21h-7v-6h7z",
      "M31 77c-2-10-15-17-15-29 0-14 21-18 34-2 13-16 34-12 34 2 0 12-13 19-15 29z",
      "M50 59c-12-14-11-29 0-29s12 15 0 29z",
      BASE,
    ],
    lines: "M33 68q17-6 34 0M42 43q2 9 8 16 6-7 8-16M34 77h32",
  },
};

/**
 * @param {string} letter a capital for White
 * @returns {SVGElement} about the origin, and one unit wide
 */
export function chessman(letter) {
  const { shapes, lines } = MEN[letter.toLowerCase()];
  const colour = letter === letter.toLowerCase() ? "black" : "white";
  return svg(
    "g",
    { class: `chessman ${colour}`, transform: "scale(.01) translate(-50 -50)" },
    ...shapes.map((d) => svg("path", { d })),
    lines && svg("path", { class: "lines", d: lines }),
  );
}
