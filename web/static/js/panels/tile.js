// @ts-check
// One tile beside our reading of it, and the means to correct, add or remove it.

import { correct } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { faceEditor, openEditor, withDraft } from "../face-editor.js";
import { t } from "../i18n.js";
import { button, closableHeading, closeUp, icon } from "../parts.js";
import { amend, go, state } from "../state.js";

/** @param {Cell} cell */
export const openTile = ({ id, face, draft }) => openEditor("tile", face ?? draft, { id, seen: face });

/** Null if the cell is no longer beside the layout. @param {Game} game */
export function tilePanel(game) {
  const { id, seen } = state.place;
  const cell = cellOf(game, id);
  if (!cell) return null;
  const title = closableHeading(String(id), cell.face ? t("Is this the right tile?") : t("Add a missed tile"));
  const editor = faceEditor({ picture: closeUp(game, cell), seen, likely: cell.likely, inGame: true });
  const save = withDraft(({ face }) => correct(game, cell, face));
  const saving = [
    cell.face && button("plain", () => correct(game, cell, null), icon("bin"), t("No tile here")),
    button("primary", save, icon("check"), cell.face ? t("Save") : t("Add this tile")),
  ];
  // Nothing can be saved over another person's correction until it has been seen.
  const overtaken = [
    h("p", { role: "alert" }, t("Someone else has just changed this tile to: {face}.", { face: cell.label })),
    button("primary", () => amend({ seen: cell.face }), t("OK")),
  ];
  const panel = [h("section.card.editor", title, editor), h("div.dock", cell.face === seen ? saving : overtaken)];
  return { panel, marks: { asked: [[cell.row, cell.col]], correcting: true } };
}

export function correctingPanel() {
  const panel = h(
    "section.card",
    closableHeading("correcting", t("Correct a tile")),
    h("p", t("Tap a tile that was misread, or a plus where one was missed.")),
    button("plain.wide", () => go("grid"), icon("grid"), t("The whole grid is wrong")),
  );
  return { panel, marks: { correcting: true } };
}
