// The dialog that starts a game. Its choices are those that the engine declares.

import { emblem, lookOf } from "../board/looks.js";
import { field, fill, html, radios, select } from "../dom.js";
import { called, choiceCalled, say } from "../language.js";
import { setupOf } from "../referee.js";
import { USUAL_SEAT, humanOf, newState, playersOf } from "../state.js";
import { Dialog } from "./dialog.js";
import { startsForm } from "./starts.js";

/** @import { App } from "../app.js" */
/** @import { Description, GameOption, Terms } from "../messages.js" */
/** @import { Catalogue, Referee } from "../referee.js" */
/** @import { Clock, Seat } from "../state.js" */

/** Territory scoring leaves Black's last stone out, so its fair komi is a point less. */
const TERRITORY_KOMI = "6.5";
const HANDICAP_KOMI = "0.5";
/** Minutes, and the seconds that each move adds. */
const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "30+20"];

/**
 * The options of the rules that a new `game` has. The command line may have set those of the first game.
 * @param {Catalogue} catalogue
 * @param {Description} game
 * @returns {Record<string, string>}
 */
export function usualRules({ first, options }, { family, options: own = [] }) {
  const standard = ["Komi", "Rules", "UCI_Chess960"].map((name) => [name, options[name].start]);
  const start = (/** @type {GameOption} */ it) =>
    family === first.family ? options[it.name].start : it.default;
  return Object.fromEntries([...standard, ...own.map((it) => [it.name, start(it)])]);
}

/**
 * @param {string[]} names
 * @returns {[string, string][]}
 */
function named(names) {
  return names.map((name) => [name, called(name)]);
}

/**
 * @param {string} label
 * @returns {{ input: HTMLInputElement, element: HTMLElement }}
 */
function checkbox(label) {
  const input = html("input", { type: "checkbox" });
  return { input, element: html("label", { class: "check" }, input, label) };
}

/**
 * The field for one of a game's own options.
 * @param {GameOption} option
 * @param {string} value
 * @returns {{ element: HTMLElement, read: () => [string, string] }}
 */
function optionField(option, value) {
  const { name } = option;
  if (option.type === "check") {
    const { input, element } = checkbox(called(name));
    input.checked = value === "true";
    return { element, read: () => [name, String(input.checked)] };
  }
  const control =
    option.type === "combo"
      ? select(
          option.choices.map((it) => [it, choiceCalled(name, it)]),
          value,
        )
      : html("input", { type: "number", required: true, min: option.min, max: option.max, value });
  return { element: field(called(name), control), read: () => [name, control.value] };
}

/**
 * The fields for a game's size and rules.
 * @param {App} app
 * @param {Description} description
 * @returns {{ element: HTMLElement, read: () => Promise<Terms | null> }} It reads `null` for the position on the board.
 */
function termsForm(app, description) {
  const { family, form, sizes, look, rule_options: rules } = description;
  const [present, last] = [app.study.outline, app.state.terms];
  const isPresent = app.shown?.description.family === family;
  const options = usualRules(app.catalogue, description);
  const own = (description.options ?? []).map((it) =>
    optionField(it, (isPresent && present.options[it.name]) || options[it.name]),
  );
  const given = isPresent ? present.options.Game.replace(/^[^:]*:?/, "") : "";
  const start = given || (look === "tree" ? app.state.learn.tree : (sizes[0] ?? ""));
  const usual = sizes.map((it) => /** @type {[string, string]} */ ([it, it.replaceAll("x", "×")]));
  const size = select([...usual, ["", say("otherSize")]], sizes.includes(start) ? start : "");
  const typed = html("input", { value: start, spellcheck: "false" });
  const typedField = field(look === "tree" ? say("tree") : say("sizeLike", sizes[0]), typed);
  const ruleset = select(
    named(app.catalogue.options.Rules.choices),
    isPresent ? present.options.Rules : "chinese",
  );
  const komi = html("input", {
    type: "number",
    step: 0.5,
    required: true,
    value: isPresent && last ? last.options.Komi : options.Komi,
  });
  const handicap = select(
    named(["none", ..."23456789"]),
    String((isPresent && last?.handicap) || "none"),
  );
  const setUsualKomi = () => {
    const even = ruleset.value === "japanese" ? TERRITORY_KOMI : options.Komi;
    komi.value = handicap.value === "none" ? even : HANDICAP_KOMI;
  };
  for (const menu of [handicap, ruleset]) menu.addEventListener("change", setUsualKomi);
  if (!isPresent || !last) setUsualKomi();
  const shuffled = checkbox(say("chess960"));
  const here = checkbox(say("fromHere"));
  /** The game, with its size and its own options as they are chosen now. */
  const chosen = () => {
    const suffix = form.includes(":") ? size.value || typed.value.trim().replaceAll("×", "x") : "";
    const name = suffix ? `${family}:${suffix.replace(/\s/g, " ")}` : family;
    return { Game: name, ...options, ...Object.fromEntries(own.map((it) => it.read())) };
  };
  const starts = startsForm(app, description, chosen);
  const fields = html(
    "fieldset",
    { class: "fields" },
    sizes.length > 0 && field(say("size"), size),
    form.includes(":") && typedField,
    rules.includes("Rules") && field(say("rules"), ruleset),
    rules.includes("Komi") && field(say("handicap"), handicap),
    rules.includes("Komi") && field(say("komi"), komi),
    rules.includes("UCI_Chess960") && shuffled.element,
    ...own.map((it) => it.element),
    starts.field,
  );
  fields.addEventListener("change", starts.refresh);
  const element = html(
    "div",
    { class: "stack" },
    html("div", { class: "terms" }, fields, starts.preview),
    isPresent && ((app.shown?.plies ?? 0) > 0 || !last) && here.element,
  );
  const refresh = () =>
    ([typedField.hidden, fields.disabled] = [size.value !== "", here.input.checked]);
  element.addEventListener("change", refresh);
  refresh();

  const read = async () => {
    if (here.input.checked) return null;
    /** @type {Terms} */
    const terms = { options: chosen(), fen: starts.read(), handicap: 0 };
    if (rules.includes("Komi")) {
      Object.assign(terms.options, { Komi: komi.value, Rules: ruleset.value });
      terms.handicap = Number(handicap.value) || 0;
    }
    if (shuffled.input.checked) {
      terms.options.UCI_Chess960 = "true";
      const fens = await app.referee.starts(setupOf(terms.options));
      terms.fen = fens[Math.floor(Math.random() * fens.length)];
    }
    return terms;
  };
  return { element, read };
}

/**
 * The fields for who plays.
 * @param {App} app
 * @returns {{ element: HTMLElement, name: (game: Description) => void, read: () => [Seat, Seat] }}
 */
function seatsForm(app) {
  const { seats } = app.state;
  const human = humanOf(app.state);
  const last = seats.find(Boolean) ?? USUAL_SEAT;
  const algorithms = named(app.catalogue.options.Algorithm.choices);
  const level = select(named(app.catalogue.levels.map(({ name }) => name)), last.level);
  const algorithm = select(algorithms, last.algorithm);
  const rival = select(algorithms, human || !seats[1] ? "mcts" : seats[1].algorithm);
  const side = select(
    [
      ["1", ""],
      ["2", ""],
    ],
    String(human ?? 1),
  );
  const fields = html("div", { class: "fields" });
  let [kind, sides] = [human ? "versus" : seats[0] ? "engines" : "people", ["", ""]];
  const lay = () => {
    sides.forEach((name, index) => (side.options[index].text = name));
    const isVersus = kind === "versus";
    fill(
      fields,
      isVersus && field(say("yourSide"), side),
      kind !== "people" && field(say("level"), level),
      kind !== "people" && field(isVersus ? say("algorithm") : sides[0], algorithm),
      kind === "engines" && field(sides[1], rival),
    );
  };
  const kinds = /** @type {const} */ (["versus", "people", "engines"]);
  const choice = radios(
    say("players"),
    kinds.map((it) => [it, say(it)]),
    kind,
    (chosen) => {
      kind = chosen;
      lay();
    },
  );
  const seat = (/** @type {HTMLSelectElement} */ { value }) => ({
    algorithm: value,
    level: level.value,
  });
  return {
    element: html("div", { class: "stack" }, choice, fields),
    name(game) {
      sides = game.sides.map(called);
      for (const option of level.options) {
        const rating = game.variant === "chess" && app.catalogue.levels[option.index].rating;
        option.text = called(option.value) + (rating ? ` (${rating})` : "");
      }
      lay();
    },
    read() {
      if (kind === "people") return [null, null];
      if (kind === "engines") return [seat(algorithm), seat(rival)];
      return side.value === "1" ? [null, seat(algorithm)] : [seat(algorithm), null];
    },
  };
}

/**
 * @param {string} text one of `CLOCKS`, or `none`
 * @returns {Clock | null}
 */
function readClock(text) {
  const [minutes, seconds] = text.split("+").map(Number);
  return minutes
    ? { control: text, left: [60_000 * minutes, 60_000 * minutes], increment: 1000 * seconds }
    : null;
}

/**
 * @param {App} app
 * @param {Terms | null} terms or else it is a copy of the open game, up to the position on the board
 * @param {[Seat, Seat]} seats
 * @param {string} clock one of `CLOCKS`, or `none`
 * @returns {Promise<void>}
 */
export function startGame(app, terms, seats, clock) {
  const players = playersOf(seats);
  const open = async (/** @type {Referee} */ referee) => {
    if (terms) return referee.change({ do: "new", ...terms, players });
    const tags = app.study.outline.player_tags.map((name, side) => [name, players[side] ?? "?"]);
    await referee.change({ do: "tags", tags });
    return referee.change({ do: "take_back", node: app.node });
  };
  return app.begin(
    open,
    () => ({ ...newState(seats, app.state.learn), terms, clock: readClock(clock) }),
    false,
  );
}

/** @param {App} app */
export function newGameDialog(app) {
  const dialog = new Dialog(say("newGame"), app.hold());
  // A library user's game hides a later one of its name.
  const games = app.catalogue.games.filter(
    (game, index, all) => all.findIndex((it) => it.family === game.family) === index,
  );
  const [seats, termsHolder] = [seatsForm(app), html("div")];
  const choose = (/** @type {string | undefined} */ family) => {
    const description = games.find((game) => game.family === family) ?? games[0];
    const form = termsForm(app, description);
    fill(termsHolder, form.element);
    seats.name(description);
    return form;
  };
  const present = app.shown?.description.family ?? games[0].family;
  let terms = choose(present);
  const cards = games.map(
    (game) =>
      /** @type {[string, Node, string]} */ ([
        game.family,
        emblem(lookOf(game)),
        called(game.family),
      ]),
  );
  const families = radios(say("game"), cards, present, (family) => (terms = choose(family)));
  families.classList.add("cards");
  let clock = app.state.clock?.control ?? "none";
  const clocks = radios(say("clock"), named(["none", ...CLOCKS]), clock, (it) => (clock = it));

  const begin = async () => {
    await startGame(app, await terms.read(), seats.read(), clock);
    dialog.close();
  };
  const actions = html(
    "div",
    { class: "row end" },
    html("button", { class: "primary" }, say("start")),
  );
  const form = html(
    "form",
    { class: "stack" },
    families,
    termsHolder,
    seats.element,
    clocks,
    actions,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.attempt(begin);
  });
  fill(dialog.body, form);
  dialog.show();
}
