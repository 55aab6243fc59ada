// @ts-check
// One tile beside our reading of it, and the means to correct, add or remove it.

import { correct } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { faceEditor, openEditor, withDraft } from "../face-editor.js";
import { t } from "../i18n.js";
import { button, closableHeading, closeUp, icon } from "../parts.js";
import { amend, go, goUp, state } from "../state.js";
import { warningsOf } from "./warnings.js";

/** @param {Cell} cell @param {{misread?: boolean}} [said] of it already */
export const openTile = ({ id, face, draft }, said) => openEditor("tile", face ?? draft, { id, seen: face, ...said });

/** @param {Game} game */
export function tilePanel(game) {
  const { id, seen, face } = state.place;
  const cell = cellOf(game, id);
  if (!cell) return { panel: gone() };
  const title = closableHeading(String(id), cell.face ? t("Is this the right tile?") : t("Add a missed tile"));
  const editor = faceEditor({ picture: closeUp(game, cell), seen, likely: cell.likely, inGame: true });
  // Nothing can be saved over another person's correction until it has been seen.
  const overtaken = [
    h("p", { role: "alert" }, t("Someone else has just changed this tile to: {face}.", { face: cell.label })),
    button("primary", () => amend({ seen: cell.face }), t("OK")),
  ];
  const dock = h("div.dock", [seen, face].includes(cell.face) ? saving(game, cell) : overtaken);
  const marks = { asked: [[cell.row, cell.col]], clashes: warningsOf(game).marks.clashes, correcting: true };
  return { panel: [h("section.card.editor", title, editor), dock], marks };
}

/** New sides for a tile that does not fit may be what it shows, or only what it should. @param {Game} game @param {Cell} cell */
function saving(game, cell) {
  const { draft, misread } = state.place;
  const save = (/** @type {boolean | null} */ agreed) => withDraft(({ face }) => correct(game, cell, face, agreed));
  const remove = cell.face && button("plain", () => correct(game, cell, null), icon("bin"), t("No tile here"));
  const unexplained = cell.suspect && !misread;
  if (!unexplained || !draft || `${draft.sides}` === `${cell.sides}`) {
    // While an edit is still on its way, nobody has been asked: the safe guess teaches nothing.
    const guess = (/** @type {Face} */ { sides }) => (unexplained && `${sides}` !== `${cell.sides}`) || null;
    const plainly = withDraft((now) => correct(game, cell, now.face, misread ? false : guess(now)));
    return [remove, button("primary", plainly, icon("check"), cell.face ? t("Save") : t("Add this tile"))];
  }
  const ways = [
    button("plain", save(true), t("No, but count it so")),
    button("plain", save(false), t("Yes, it was misread")),
  ];
  return h("div.stack", h("h3", t("Does the real tile look like your correction?")), h("div.pair", ways));
}

/** The draft waits, in case that change is undone. */
function gone() {
  const why = t("Someone has just changed the table, and this tile is no longer on it.");
  return h("section.card", closableHeading("gone", t("Correct a tile")), h("p", why), button("primary", goUp, t("OK")));
}

/** @param {Game} game */
export function correctingPanel(game) {
  const panel = h(
    "section.card",
    closableHeading("correcting", t("Correct a tile")),
    h("p", t("Tap a tile that was misread, or a plus where one was missed.")),
    !game.photo.mosaic && button("plain.wide", () => go("grid"), icon("grid"), t("The whole grid is wrong")),
  );
  return { panel, marks: { correcting: true } };
}
