// Another photo of the same table: of the part that a warning or a question is about, or of what has changed.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { state } from "../../store/state.js";
import { closableHeading } from "../parts.js";
import { intake } from "../screens/intake.js";

/** @param {Game} game @returns {Panel} */
export function addingPanel({ scan }) {
  const cause = [...scan.questions, ...scan.warnings].find(({ kind }) => kind === state.place.warning);
  const wanted = !cause
    ? t("Photograph what has changed, or a part that was hard to see. Your answers stay.")
    : cause.kind === "photo"
      ? t("Photograph the framed place, and what lies round it. Your answers stay.")
      : t("Photograph the framed place, from another side. Your answers stay.");
  const ways = intake(t("Include two rows that are already in the picture."));
  const panel = h("section.card", closableHeading("adding", t("Add a photo")), h("p", wanted), ways);
  return { panel, marks: { flagged: cause?.cells } };
}
