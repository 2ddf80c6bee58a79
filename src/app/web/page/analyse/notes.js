// The card for annotating: a comment, glyphs and marks, and changes to the tree itself.

import { button, enable, field, fill, html, select, set } from "../dom.js";
import { iconButton } from "../icons.js";
import { say } from "../language.js";
import { remember } from "../state.js";
import { ROOT } from "../study.js";
import { editorDialog } from "../widgets/editor.js";
import { GLYPHS } from "../widgets/moves.js";
import { tagsDialog } from "./tags.js";

/** @import { App } from "../app.js" */
/** @import { Mark } from "../messages.js" */
/** @import { Position, Request } from "../referee.js" */
/** @import { State } from "../state.js" */

/** The glyphs that judge a move, and those that judge a position. A node has one of each at most. */
const KINDS = /** @type {const} */ ([
  [3, 1, 5, 6, 2, 4],
  [18, 14, 10, 13, 15, 19],
]);
/** What each format can draw. */
const SHAPES = /** @type {const} */ ({
  pgn: ["arrow", "circle"],
  sgf: ["arrow", "circle", "triangle", "square", "cross", "label"],
});
/** A comment goes to the engine this many milliseconds after it has changed. */
const DELAY = 1000;

export class NotesCard {
  #app;
  #onComment;
  /** The draft that is on its way to the engine. */
  #sent = /** @type {State["draft"]} */ (null);
  /** The node whose comment is in the field. */
  #node = -1;
  #timer = 0;
  /** The cell that an arrow is being drawn from. */
  #tail = /** @type {number | null} */ (null);
  #comment = html("textarea", { class: "prose", rows: 3 });
  #glyphs = KINDS.flat().map((glyph) =>
    button(
      () => this.#judge(glyph),
      { class: "quiet", "aria-label": say(`glyph${glyph}`), title: say(`glyph${glyph}`) },
      GLYPHS[glyph],
    ),
  );
  #shape = select([], "");
  #promote = button(() => this.#change({ do: "promote" }), {}, say("promote"));
  #delete = button(
    () => this.#app.position && this.#change({ do: "delete" }),
    {},
    say("deleteLine"),
  );
  #undo = iconButton("undo", say("undoEdit"), () => this.turnBack(false));
  #redo = iconButton("redo", say("redoEdit"), () => this.turnBack(true));

  /**
   * @param {App} app
   * @param {() => void} onComment for when the tree has a new one
   */
  constructor(app, onComment) {
    this.#app = app;
    this.#onComment = onComment;
    this.#comment.addEventListener("input", () => {
      app.state.draft = { way: app.study.wayTo(this.#node), comment: this.#comment.value };
      remember(app.state);
      this.#timer ||= setTimeout(() => this.#keepDraft(), DELAY);
    });
    this.#comment.addEventListener("blur", () => this.#keepDraft());
    document.addEventListener("visibilitychange", () => this.#keepDraft());
    app.events.addEventListener("health", () => (this.#comment.readOnly = app.isCutOff));
    this.#shape.addEventListener("change", () => app.update());
    const top = html("div", { class: "row" }, html("h2", {}, say("notes")), this.#undo, this.#redo);
    this.element = html(
      "section",
      { class: "card stack notes" },
      top,
      field(say("comment"), this.#comment),
      html("div", { class: "glyphs" }, ...this.#glyphs),
      field(say("drawOnBoard"), this.#shape),
      html(
        "div",
        { class: "row actions" },
        this.#promote,
        this.#delete,
        button(() => tagsDialog(app), {}, say("tags")),
        button(() => editorDialog(app), {}, say("editBoard")),
      ),
    );
  }

  /** @returns {((cell: number) => void) | null} what a click on the board does, if a shape is chosen */
  get pen() {
    const shape = /** @type {Mark["shape"] | ""} */ (this.#shape.value);
    if (shape !== "arrow") return shape ? (cell) => this.#toggle({ shape, cell }) : null;
    return (cell) => {
      if (this.#tail === null) this.#tail = cell;
      else this.draw(this.#tail, cell);
    };
  }

  /** @param {Position} position */
  show({ view }) {
    const {
      study: { nodes, outline },
      node,
    } = this.#app;
    const { comment = "", glyphs = [], name } = nodes[node];
    // What is being typed is newer than what the tree has.
    if (node !== this.#node || document.activeElement !== this.#comment) {
      this.#keepDraft();
      const { draft } = this.#app.state;
      this.#comment.value =
        draft && this.#app.study.follow(draft.way) === node ? draft.comment : comment;
    }
    [this.#node, this.#tail] = [node, null];
    this.#glyphs.forEach((element, index) => {
      enable(
        set(element, { "aria-pressed": String(glyphs.includes(KINDS.flat()[index])) }),
        Boolean(name),
      );
    });
    const shapes = view.board ? SHAPES[outline.format] : [];
    if (this.#shape.length !== shapes.length + 1) {
      const options = shapes.map((value) => html("option", { value }, say(value)));
      fill(this.#shape, html("option", { value: "" }, say("noPen")), ...options);
    }
    enable(this.#promote, !this.#app.study.isInGame(node));
    enable(this.#delete, node !== ROOT);
    enable(this.#undo, outline.can_undo);
    enable(this.#redo, outline.can_redo);
  }

  #keepDraft() {
    const app = this.#app;
    const { state } = app;
    const { draft } = state;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!draft || draft === this.#sent) return;
    this.#sent = draft;
    const request = { do: "note", node: app.study.follow(draft.way), comment: draft.comment };
    const onKept = () => {
      if (state.draft === draft) state.draft = null;
      if (state !== app.state) return;
      app.shelve();
      // To draw the whole page again would drop a move that is being made.
      if (app.position) this.show(app.position);
      this.#onComment();
    };
    const onFailure = (/** @type {Error} */ error) => {
      // The shelf takes the draft as it is, for a later page to pass on.
      this.#sent = null;
      app.shelve();
      throw error;
    };
    app.attempt(app.revise(request).then(onKept, onFailure));
  }

  /** @param {Request} request one for the node on the board, which stays there if it can */
  #change(request) {
    const app = this.#app;
    app.edit({ ...request, node: app.node }, () => app.update());
  }

  /** @param {boolean} redoes */
  turnBack(redoes) {
    const { can_undo: canUndo, can_redo: canRedo } = this.#app.study.outline;
    if (this.#app.position && (redoes ? canRedo : canUndo))
      this.#app.edit({ do: redoes ? "redo" : "undo" });
  }

  /** @param {number} glyph */
  #judge(glyph) {
    const { glyphs = [] } = this.#app.study.nodes[this.#app.node];
    const kind = /** @type {readonly (readonly number[])[]} */ (KINDS).find((it) =>
      it.includes(glyph),
    );
    const others = glyphs.filter((it) => !kind?.includes(it));
    this.#change({
      do: "note",
      glyphs: glyphs.includes(glyph) ? others : [glyph, ...others].sort((a, b) => a - b),
    });
  }

  /**
   * @param {number} cell
   * @param {number} to
   */
  draw(cell, to) {
    this.#toggle(cell === to ? { shape: "circle", cell } : { shape: "arrow", cell, to });
  }

  /**
   * Draws a mark in place of any other that is there, or rubs it out if it is there itself.
   * @param {Mark} mark
   */
  #toggle(mark) {
    const old = this.#app.position?.marks;
    if (!old) return;
    const there = old.filter(({ cell, to }) => cell === mark.cell && to === mark.to);
    const marks = old.filter((it) => !there.includes(it));
    const free = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find(
      (it) => !marks.some(({ text }) => text === it),
    );
    if (mark.shape === "label") mark.text = free ?? String(marks.length + 1);
    if (!there.some(({ shape }) => shape === mark.shape)) marks.push(mark);
    this.#change({ do: "note", marks });
  }
}
