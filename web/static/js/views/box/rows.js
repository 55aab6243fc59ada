// A photo of tiles in rows: the players check each reading, and only those that they confirm are taught.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { cancelRows, checkTile, openRows, openRowTile, teachRows } from "../../store/box.js";
import { state } from "../../store/state.js";
import { faceEditor } from "../face-editor.js";
import { button, closeUp, drawing, heading, icon, sheet } from "../parts.js";
import { editorSheet, entry } from "./parts.js";

const NOTES = { ready: ["check", t("Ready")], doubtful: ["pencil", t("To check")], dropped: ["close", t("Left out")] };

/** @param {Rows} rows */
export function rowsScreen(rows) {
  const [ready, doubtful] = ["ready", "doubtful"].map((status) => rows.tiles.filter((tile) => tile.status === status));
  const entries = rows.tiles.map((tile, index) => {
    const [sign, note] = NOTES[tile.status];
    return entry({
      picture: closeUp(rows, tile),
      meaning: drawing(tile.face),
      label: `${t("Tile {n}", { n: index + 1 })} (${tile.label}), ${note}`,
      note: [icon(sign), note],
      status: tile.status,
      returning: state.place.from === index,
      onclick: () => openRowTile(index),
    });
  });
  const toCheck = tn(
    "{n} tile needs a look, or it is left out.",
    "{n} tiles need a look, or they are left out.",
    doubtful.length,
  );
  const check = button("plain", () => openRowTile(rows.tiles.indexOf(doubtful[0])), t("Check"), icon("next"));
  const teach = ready.length > 0 && (() => teachRows(rows, ready));
  const confirm = tn("Confirm {n} tile", "Confirm {n} tiles", ready.length);
  return h(
    "main.sheet.broad.editing",
    { key: rows.id },
    heading("rows", tn("{n} tile found", "{n} tiles found", rows.tiles.length)),
    h("p", t("Compare each photo with its drawing, and tap any that differs.")),
    doubtful.length > 0 && h("div.warning.serious.one-line", h("p", toCheck), check),
    h("ul.entries", entries),
    h(
      "div.dock",
      button("plain", () => cancelRows(rows), t("Cancel")),
      button("primary", teach, icon("check"), confirm),
    ),
  );
}

export function rowTileScreen() {
  const [rows, index, { draft }] = [openRows(), Number(state.place.back.from), state.place.editor];
  const tile = rows?.tiles[index];
  if (!tile) return sheet("sheet", t("My box"), h("p", state.resources.rows.failure));
  const save = draft && !draft.missing && (() => checkTile(true));
  return editorSheet(
    t("Tile {n} of {count}", { n: index + 1, count: rows.tiles.length }),
    faceEditor({ picture: closeUp(rows, tile), likely: tile.likely }),
    button("plain", () => checkTile(false), t("Leave out")),
    button("primary", save, draft?.missing ?? [icon("check"), t("That's it")]),
  );
}
