// One tile beside our reading of it, and the means to correct, add or remove it.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cellOf } from "../../lib/layout.js";
import { amendEditor } from "../../store/editor.js";
import { go, goBack } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { correct } from "../../store/table.js";
import { faceEditor } from "../face-editor.js";
import { button, closableHeading, closeUp, icon } from "../parts.js";
import { warningMarks } from "./warnings.js";

/** @param {Game} game @returns {Panel} */
export function tilePanel(game) {
  const { id, editor } = state.place;
  const cell = cellOf(game, id);
  if (!cell) return { panel: gone() };
  const title = closableHeading(id, cell.face ? t("Is this the right tile?") : t("Add a missed tile"));
  const choices = faceEditor({ picture: closeUp(game, cell), likely: cell.likely, inGame: true });
  // Nothing can be saved over another person's correction until it has been seen.
  const overtaken = [
    h("p", { role: "alert" }, t("Someone else has just changed this tile to: {face}.", { face: cell.label })),
    button("primary", () => amendEditor({ seen: cell.face }), t("OK")),
  ];
  const dock = h("div.dock", [editor.seen, editor.face].includes(cell.face) ? saving(game, cell) : overtaken);
  const { clashes } = warningMarks(game.scan.warnings);
  return {
    panel: [h("section.card.editor", title, choices), dock],
    marks: { asked: [[cell.row, cell.col]], clashes, correcting: true },
  };
}

/** New sides for a tile that does not fit may be what it shows, or only what it should. @param {Game} game @param {Cell} cell */
function saving(game, cell) {
  const isUnexplained = () => {
    const { draft, misread } = state.place.editor;
    return Boolean(cell.suspect && !misread && draft) && `${draft.sides}` !== `${cell.sides}`;
  };
  /** @param {() => boolean | null} agreed */
  const save = (agreed) => () => correct(game, cell, () => ({ face: state.place.editor.face, agreed: agreed() }));
  if (isUnexplained()) {
    const ways = [
      button(
        "plain",
        save(() => true),
        t("No, but count it so"),
      ),
      button(
        "plain",
        save(() => false),
        t("Yes, it was misread"),
      ),
    ];
    return h("div.stack", h("h3", t("Does the real tile look like your correction?")), h("div.pair", ways));
  }
  // If an edit was still on its way, nobody has been asked: the safe guess teaches nothing.
  const plainly = save(() => (state.place.editor.misread ? false : isUnexplained() || null));
  const remove = () => correct(game, cell, () => ({ face: null }));
  return [
    cell.face && button("plain", remove, icon("bin"), t("No tile here")),
    button("primary", plainly, icon("check"), cell.face ? t("Save") : t("Add this tile")),
  ];
}

/** The draft waits, in case that change is undone. */
function gone() {
  const why = t("Someone has just changed the table, and this tile is no longer on it.");
  return h(
    "section.card",
    closableHeading("gone", t("Correct a tile")),
    h("p", why),
    button("primary", goBack, t("OK")),
  );
}

/** @param {Game} game @returns {Panel} */
export function correctingPanel(game) {
  const panel = h(
    "section.card",
    closableHeading("correcting", t("Correct a tile")),
    h("p", t("Tap a tile that was misread, or a plus where one was missed.")),
    !game.photo.mosaic && button("plain.wide", () => go("grid"), icon("grid"), t("The whole grid is wrong")),
  );
  return { panel, marks: { correcting: true } };
}
