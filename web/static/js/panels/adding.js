// @ts-check
// Another photo of the same table: of the part that a warning is about, or of what has changed.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { closableHeading } from "../parts.js";
import { intake } from "../screens/intake.js";
import { go, state } from "../state.js";

/** It is a retake that keeps the table, and so outlasts a reload as one does. @param {string} [kind] of the warning or question */
export const openAdding = (kind) => go("retake", { adding: true, kind });

/** @param {Game} game */
export function addingPanel(game) {
  /** @type {Card[]} */
  const cards = [...game.scan.questions, ...game.scan.warnings];
  const warning = cards.find(({ kind }) => kind === state.place.kind);
  const wanted = !warning
    ? t("Photograph what has changed, or a part that was hard to see. Your answers stay.")
    : warning.kind === "photo"
      ? t("Photograph the framed place, and what lies round it. Your answers stay.")
      : t("Photograph the framed place, from another side. Your answers stay.");
  const ways = intake(t("Include two rows that are already in the picture."));
  const panel = h("section.card", closableHeading("adding", t("Add a photo")), h("p", wanted), ways);
  return { panel, marks: { flagged: warning?.cells } };
}
