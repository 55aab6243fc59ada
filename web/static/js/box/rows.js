// A photo of tiles in rows: the players check each reading, and only those that they confirm are taught.

import { h } from "../dom.js";
import { faceEditor, openEditor, withDraft } from "../face-editor.js";
import { t, tn } from "../i18n.js";
import { button, closeUp, drawing, heading, icon } from "../parts.js";
import { go, state } from "../state.js";
import { cancelRows, checkTile, teachRows } from "./actions.js";
import { editorSheet, entry } from "./parts.js";

const NOTES = {
  ready: [icon("check"), t("Ready")],
  doubtful: [icon("pencil"), t("To check")],
  dropped: [icon("close"), t("Left out")],
};

const open = (index) => openEditor("row-tile", state.rows.tiles[index].face, { parent: "box", from: index });

export function rowsScreen(rows) {
  const ready = rows.tiles.filter((tile) => tile.status === "ready");
  const doubtful = rows.tiles.filter((tile) => tile.status === "doubtful");
  const item = (tile, index) =>
    entry({
      picture: closeUp(rows, tile),
      meaning: drawing(tile.face),
      label: `${t("Tile {n}", { n: index + 1 })} (${tile.label}), ${NOTES[tile.status][1]}`,
      note: NOTES[tile.status],
      status: tile.status,
      returning: state.place.from === index,
      onclick: () => open(index),
    });
  const toCheck = tn(
    "{n} tile needs a look, or it is left out.",
    "{n} tiles need a look, or they are left out.",
    doubtful.length,
  );
  const check = button("plain", () => open(rows.tiles.indexOf(doubtful[0])), t("Check"), icon("next"));
  const teach = ready.length > 0 && !state.saving && (() => teachRows(ready));
  const confirm = tn("Confirm {n} tile", "Confirm {n} tiles", ready.length);
  return h(
    "main.sheet.broad.editing",
    { key: `rows ${rows.id}` },
    heading("rows", tn("{n} tile found", "{n} tiles found", rows.tiles.length)),
    h("p", t("Compare each photo with its drawing, and tap any that differs.")),
    doubtful.length > 0 && h("div.warning.serious.one-line", h("p", toCheck), check),
    h("ul.entries", rows.tiles.map(item)),
    h("div.dock", button("plain", cancelRows, t("Cancel")), button("primary", teach, icon("check"), confirm)),
  );
}

export function rowTileScreen() {
  const { rows } = state;
  const { from: index, draft } = state.place;
  const tile = rows?.tiles[index];
  if (!tile) return null;

  /** One doubtful tile leads to the next. */
  function onward() {
    const next = state.rows.tiles.findIndex((each, number) => number > index && each.status === "doubtful");
    if (tile.status === "doubtful" && next >= 0) open(next);
    else go("box", { from: index });
  }

  const save = withDraft(({ face }) => checkTile(tile, face, onward));
  return editorSheet(
    `tile ${index}`,
    t("Tile {n} of {count}", { n: index + 1, count: rows.tiles.length }),
    faceEditor({ picture: closeUp(rows, tile), seen: tile.face, likely: tile.likely }),
    button("plain", () => checkTile(tile, null, onward), t("Leave out")),
    button("primary", draft && !draft.missing && save, draft?.missing ?? [icon("check"), t("That's it")]),
  );
}
