// One tile beside our reading of it, and the means to correct, add or remove it.

import { correct } from "../actions.js";
import { cellAt, cellOn, spotOf } from "../board/layout.js";
import { h } from "../dom.js";
import { faceEditor } from "../face-editor.js";
import { faceOf, NO_TILE } from "../faces.js";
import { t } from "../i18n.js";
import { describeFace } from "../nouns.js";
import { button, closableHeading, closeUp, icon } from "../parts.js";
import { photoUrl } from "../server.js";
import { amend, go, state } from "../state.js";

const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export function openTile(cell) {
  go("tile", {
    spot: spotOf(cell),
    seen: cell.face ?? NO_TILE,
    draft: cell.face ?? fittingFace(state.game, cell),
    side: 0,
  });
}

/** A first draft for a missed tile: what its neighbours show to it. */
function fittingFace(game, { row, col }) {
  const shown = STEPS.map(([down, across], side) => cellAt(game, row + down, col + across)?.face?.[(side + 2) % 4]);
  return faceOf(shown.map((letter) => letter ?? "V"));
}

export function tilePanel(game) {
  const { spot, seen, draft } = state.place;
  const cell = cellOn(game, spot);
  const now = cell.face ?? NO_TILE;
  const panel = [
    h(
      "section.card.editor",
      {},
      closableHeading(String(spot), cell.face ? t("Is this the right tile?") : t("Add a missed tile")),
      faceEditor({ picture: closeUp(photoUrl(game.photo), cell), seen, likely: cell.likely, inGame: true }),
    ),
    h("div.dock", {}, now === seen ? saving(game, cell, draft) : overtaken(now)),
  ];
  return { panel, marks: { asked: [[cell.row, cell.col]], correcting: true } };
}

const saving = (game, cell, draft) => [
  cell.face && button("plain", () => correct(game, cell, NO_TILE), icon("bin"), t("No tile here")),
  button("primary", () => correct(game, cell, draft), icon("check"), cell.face ? t("Save") : t("Add this tile")),
];

/** Nothing can be saved over another person's correction until it has been seen. */
const overtaken = (now) => [
  h("p", { role: "alert" }, t("Someone else has just changed this tile to: {face}.", { face: describeFace(now) })),
  button("primary", () => amend({ seen: now }), t("OK")),
];

export function correctingPanel() {
  const panel = h(
    "section.card",
    {},
    closableHeading("correcting", t("Correct a tile")),
    h("p", {}, t("Tap a tile that was misread, or a plus where one was missed.")),
    button("plain.wide", () => go("grid"), icon("grid"), t("The whole grid is wrong")),
  );
  return { panel, marks: { correcting: true } };
}
