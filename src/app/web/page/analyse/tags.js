// The dialog for a game's tags: who played it, where and when.

import { field, fill, html, select } from "../dom.js";
import { called, say } from "../language.js";
import { Dialog } from "../widgets/dialog.js";
import { sideName } from "../widgets/status.js";

/** @import { App } from "../app.js" */

/** Those that are offered even if the game has none. */
const USUAL = { pgn: ["Event", "Site", "Date", "Round"], sgf: ["EV", "PC", "DT", "RO"] };

/** SGF has no other tags than these and the usual ones. */
const SGF_TAGS = "BR WR BT WT GN GC ON TM OT AN SO US CP".split(" ");

/**
 * @param {string} tag
 * @returns {[string, string]} it, and what people call it
 */
function named(tag) {
  return [tag, called(`tag-${tag}`).replace(/^tag-/, "")];
}

/** @param {App} app */
export function tagsDialog(app) {
  const dialog = new Dialog(say("tags"));
  const { tags, player_tags: players, format, description, ending } = app.study.outline;
  const labels = new Map([
    [players[0], sideName(description, 1)],
    [players[1], sideName(description, 2)],
    ...USUAL[format].map((name, index) => /** @type {const} */ ([name, called(USUAL.pgn[index])])),
  ]);
  const rows = [...new Set([...labels.keys(), ...tags.map(([name]) => name)])].map((name) => {
    const [, value = "", isFree = true] = tags.find((it) => it[0] === name) ?? [];
    const input = html("input", { value, readonly: !isFree });
    // A field drops line breaks, so only what has been changed in it is sent.
    return { name, input, before: input.value };
  });
  const [name, value] = [
    format === "sgf"
      ? select(
          [["", ""], ...SGF_TAGS.filter((it) => !tags.some(([name]) => name === it)).map(named)],
          "",
        )
      : html("input", { spellcheck: "false" }),
    html("input"),
  ];
  const label = (/** @type {0 | 1 | 2} */ side) =>
    side ? say("wonBy", sideName(description, side)) : say("drawn");
  const stated = String(ending?.winner ?? "");
  const result = select(
    [
      ["", called("none")],
      ["1", label(1)],
      ["2", label(2)],
      ["0", label(0)],
    ],
    stated,
  );
  const form = html(
    "form",
    { class: "stack" },
    html(
      "div",
      { class: "tags" },
      ...rows.map((it) => field(labels.get(it.name) ?? named(it.name)[1], it.input)),
      field(say("winner"), result),
    ),
    html("div", { class: "tags" }, field(say("newTag"), name), field(say("newTagValue"), value)),
    html("div", { class: "row end" }, html("button", { class: "primary" }, say("done"))),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const changed = rows
      .filter((it) => it.input.value !== it.before)
      .map((it) => [it.name, it.input.value]);
    if (name.value || value.value) changed.push([name.value.trim(), value.value]);
    dialog.attempt(async () => {
      if (changed.length > 0) await app.revise({ do: "tags", tags: changed });
      if (result.value !== stated) {
        const ending = result.value ? { winner: Number(result.value), manner: "unstated" } : null;
        await app.revise({ do: "result", ending });
      }
      app.update();
      dialog.close();
    });
  });
  fill(dialog.body, form);
  dialog.show();
}
