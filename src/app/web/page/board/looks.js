// How each style of board is drawn. A cell is one unit, and a man is drawn about the origin.

import { svg } from "../dom.js";
import { called } from "../language.js";
import { chessman } from "./chessmen.js";
import { describedMan } from "./figures.js";

/** @import { Description, Geometry, LookName, Side } from "../messages.js" */

/**
 * @typedef {object} Style
 * @property {(width: number, height: number) => SVGElement[]} ground
 * @property {(letter: string) => SVGElement} man
 * @property {[string, string]} letters a man of each side
 * @property {number[][]} [colours] the red, green and blue of each side
 * @property {(letter: string) => string} [nameOf] for a man that is more than its side's
 * @property {boolean} [hasSides] whether each player sits at an edge
 * @property {boolean} [falls] whether a man drops down its column
 * @property {boolean} [isCounted] whether the number of men is the score
 * @property {boolean} [fillsAnyCell] whether to mark the empty cells that are not legal, and not those that are
 */

/**
 * @typedef {object} Described what a game's description adds to its style
 * @property {LookName} name
 * @property {Geometry} [geometry]
 * @property {number[][]} colours
 * @property {(letter: string) => boolean} isHole
 * @property {(letter: string) => boolean} hasGlyph
 * @property {(letter: string) => boolean} isCloned whether a move that places it copies a neighbour
 * @property {(letter: string) => number} sizeOf
 * @property {(letter: string) => string} label what a screen reader calls a man
 */

/** @typedef {Style & Described} Look */

const BLACK_AND_WHITE = [
  [34, 37, 42],
  [249, 247, 241],
];
const RED_AND_BLUE = [
  [210, 60, 60],
  [43, 108, 184],
];
const GREY = [119, 119, 119];

/**
 * @param {number} count
 * @returns {number[]}
 */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => string} draw
 * @returns {string}
 */
function eachCell(width, height, draw) {
  return range(width * height)
    .map((cell) => draw(cell % width, Math.floor(cell / width)))
    .join("");
}

/**
 * The lines between the cells.
 * @param {number} width
 * @param {number} height
 * @returns {SVGElement}
 */
function rulings(width, height) {
  const down = range(width - 1).map((x) => `M${x + 1} 0v${height}`);
  const across = range(height - 1).map((y) => `M0 ${y + 1}h${width}`);
  return svg("path", { class: "rulings", d: [...down, ...across].join("") });
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {SVGElement[]}
 */
function goban(width, height) {
  const down = range(width).map((x) => `M${x + 0.5} .5v${height - 1}`);
  const across = range(height).map((y) => `M.5 ${y + 0.5}h${width - 1}`);
  const edge = Math.min(width, height) < 13 ? 2.5 : 3.5;
  const [xs, ys] = [width, height].map((size) => [edge, size - edge, size / 2]);
  const isStar = (/** @type {number} */ i, /** @type {number} */ j) =>
    Math.min(width, height) >= 7 &&
    (xs[i] % 1) * (ys[j] % 1) > 0 &&
    (i === j || i + j === 1 || width > 15);
  const stars = range(9).flatMap((at) => {
    const [i, j] = [at % 3, Math.floor(at / 3)];
    return isStar(i, j) ? svg("circle", { class: "star", cx: xs[i], cy: ys[j], r: 0.1 }) : [];
  });
  return [svg("path", { class: "rulings", d: [...down, ...across].join("") }), ...stars];
}

/**
 * @param {number} r
 * @returns {(letter: string) => SVGElement}
 */
function stone(r) {
  return (letter) => svg("circle", { class: `stone ${letter === "x" ? "black" : "white"}`, r });
}

/** @type {Style} */
const PLAIN = {
  ground: (width, height) => [rulings(width, height)],
  man: (letter) => svg("text", { class: "letter" }, letter),
  letters: ["1", "2"],
  nameOf: (letter) => letter,
};

/** @type {Record<LookName, Style>} */
const LOOKS = {
  plain: PLAIN,
  tree: {
    ...PLAIN,
    man: (letter) => {
      const d = letter === "1" ? "M0-.36l.4.68h-.8z" : "M0 .36l.4-.68h-.8z";
      return svg("path", { class: "triangle", d });
    },
  },
  pieces: {
    ground: (width, height) => [
      svg("rect", { class: "light", width, height }),
      svg("path", {
        class: "dark",
        d: eachCell(width, height, (x, y) => ((x + y) % 2 ? `M${x} ${y}h1v1h-1z` : "")),
      }),
    ],
    man: chessman,
    letters: ["K", "k"],
    colours: BLACK_AND_WHITE.toReversed(),
    nameOf: (letter) =>
      `${called(letter === letter.toLowerCase() ? "Black" : "White")} ${called(`man-${letter.toLowerCase()}`)}`,
    hasSides: true,
  },
  stones: {
    ground: goban,
    man: stone(0.475),
    letters: ["x", "o"],
    colours: BLACK_AND_WHITE,
    fillsAnyCell: true,
  },
  discs: {
    ground: (width, height) => [
      rulings(width, height),
      svg("rect", { class: "rulings", width, height }),
    ],
    man: stone(0.41),
    letters: ["x", "o"],
    colours: BLACK_AND_WHITE,
    isCounted: true,
  },
  marks: {
    ground: PLAIN.ground,
    man: (letter) =>
      letter === "x"
        ? svg("path", { class: "cross", d: "M-.24-.24l.48.48M.24-.24l-.48.48" })
        : svg("circle", { class: "nought", r: 0.26 }),
    letters: ["x", "o"],
    fillsAnyCell: true,
  },
  drops: {
    ground: (width, height) => {
      const hole = (/** @type {number} */ x, /** @type {number} */ y) =>
        `M${x + 0.1} ${y + 0.5}a.4 .4 0 1 0 .8 0a.4 .4 0 1 0-.8 0z`;
      return [svg("path", { class: "holes", d: eachCell(width, height, hole) })];
    },
    // The emblems tell them apart without their colours.
    man: (letter) =>
      svg(
        "g",
        { class: `counter ${letter === "x" ? "red" : "yellow"}` },
        svg("circle", { r: 0.41 }),
        svg("path", {
          d:
            letter === "x"
              ? "M0-.19l.19.19-.19.19-.19-.19z"
              : "M-.22 0a.22 .22 0 1 0 .44 0a.22 .22 0 1 0-.44 0z",
        }),
      ),
    letters: ["x", "o"],
    colours: [
      [217, 76, 61],
      [243, 198, 63],
    ],
    falls: true,
  },
};

/**
 * The first player has `x` and the capitals.
 * @param {string} letter
 * @returns {number} 0 or 1
 */
export function owner(letter) {
  return letter === "x" || letter !== letter.toLowerCase() ? 0 : 1;
}

/**
 * A game's style, with the geometry and the pieces of its description.
 * @param {Description} description
 * @returns {Look}
 */
export function lookOf({ look: name, sides, geometry, pieces = [] }) {
  const style = LOOKS[name] ?? PLAIN;
  const pieceOf = (/** @type {string} */ letter) => pieces.find((it) => it.symbol === letter);
  const men = pieces.filter((it) => !it.is_neutral);
  const firstMen = [0, 1].map((side) => men.find((it) => owner(it.symbol) === side));
  const usual = style.colours ?? RED_AND_BLUE;
  const sizeOf = (/** @type {string} */ letter) => (pieceOf(letter)?.size ?? 100) / 100;
  // A style has pictures for its own men only. Plain letters need a backing where lines cross.
  const isInStyle = (/** @type {string} */ letter) => {
    const piece = pieceOf(letter);
    if (piece?.glyph || piece?.colour || piece?.is_neutral || piece?.figure) return false;
    if (name === "pieces") return /[kqrbnp]/i.test(letter);
    return style.nameOf ? !geometry || /\d/.test(letter) : "xo".includes(letter);
  };
  return {
    ...style,
    name,
    geometry,
    letters: [firstMen[0]?.symbol ?? style.letters[0], firstMen[1]?.symbol ?? style.letters[1]],
    colours: usual.map((colour, side) => firstMen[side]?.colour ?? colour),
    hasSides: style.hasSides || men.some((it) => !"xo".includes(it.symbol)),
    isHole: (letter) => pieceOf(letter)?.is_hole ?? false,
    hasGlyph: (letter) => letter !== "." && !isInStyle(letter),
    isCloned: (letter) => pieceOf(letter)?.is_cloned ?? false,
    sizeOf,
    man(letter) {
      if (isInStyle(letter)) return style.man(letter);
      const { glyph, colour, figure, is_neutral: isNeutral = false } = pieceOf(letter) ?? {};
      const text = glyph ?? (isNeutral || "xo".includes(letter) ? "" : letter.toUpperCase());
      const paint = colour ?? (isNeutral ? GREY : usual[owner(letter)]);
      return describedMan(figure ?? (isNeutral ? "block" : "disc"), paint, text, sizeOf(letter));
    },
    label(letter) {
      const [piece, side] = [pieceOf(letter), called(sides[owner(letter)])];
      const name = piece?.name && called(piece.name);
      if (piece?.is_neutral) return name ?? piece.glyph ?? letter;
      if (name) return `${side} ${name}`;
      if (isInStyle(letter)) return style.nameOf?.(letter) ?? side;
      return `${side} ${piece?.glyph ?? ("xo".includes(letter) ? "" : letter)}`.trim();
    },
  };
}

/**
 * Men in a row, as a picture of their own.
 * @param {Look} look
 * @param {string[]} letters
 * @returns {SVGSVGElement}
 */
export function picture(look, letters) {
  const men = letters.map((letter, x) =>
    svg("g", { transform: `translate(${x + 0.5} .5)` }, look.man(letter)),
  );
  return svg(
    "svg",
    { class: "token", viewBox: `0 0 ${letters.length} 1`, "aria-hidden": "true" },
    ...men,
  );
}

/**
 * @param {Look} look
 * @param {Side} side
 * @returns {SVGSVGElement}
 */
export function token(look, side) {
  return picture(look, [look.letters[side - 1]]);
}

/**
 * @param {Look} look
 * @returns {SVGSVGElement} a man of each side
 */
export function emblem(look) {
  const element = picture(look, look.letters);
  element.classList.add("emblem", `look-${look.name}`);
  // Games that share their men are told apart by the cells under them.
  if (look.geometry?.tiling === "hexagons") {
    for (const man of element.children) {
      man.firstElementChild?.setAttribute("transform", "scale(.72)");
      man.prepend(svg("path", { class: "rulings", d: "M0-.56l.5.28v.56l-.5.28-.5-.28v-.56z" }));
    }
  }
  return element;
}
