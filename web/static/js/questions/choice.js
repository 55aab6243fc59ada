// @ts-check
// A question with a few answers, about one tile or side, or about several that look alike.

import { answer } from "../actions.js";
import { between, cellOf, middleOf } from "../board/layout.js";
import { h } from "../dom.js";
import { capital, t } from "../i18n.js";
import { SIDE_NAMES } from "../nouns.js";
import { closeUp, drawing, figure, framed, icon } from "../parts.js";
import { closeUpUrl } from "../server.js";
import { answerButton, answers, lookalikes } from "./parts.js";

// In a close-up of 60 by 60, the tile runs from 10 to 50.
const WEDGE = "M10,10H50L30,30z";

/** @param {Game} game @param {Question} question */
export function choiceQuestion(game, question) {
  const { text, hint, lost, subjects, options } = question;
  const { open, again, settle, gallery } = lookalikes(subjects, (/** @type {Edit[]} */ all) =>
    answer(game, question, all),
  );
  const ofSides = "side" in (subjects[0] ?? {});
  /** @param {Subject} subject */
  const picture = ({ id, side }) =>
    ofSides ? sidePicture(game, id, side) : (lost ? surroundings : closeUp)(game, cellOf(game, id));
  const buttons = options.map((each) =>
    answerButton(() => settle(each.edit), look(each), { class: each.guess && "guess" }),
  );
  const several = ofSides
    ? t("Look inside the triangles. Tap any that differs, to leave it out.")
    : t("These look alike. Tap any that differs, to leave it out.");
  return {
    title: again ? t("And what you left out?") : text,
    hint: open.length > 1 ? several : hint,
    subject: open[0],
    picture: open.length === 1 && (ofSides ? h("div.close-up.side", picture(open[0])) : picture(open[0])),
    body: [open.length > 1 && gallery(picture), answers(buttons)],
  };
}

/** A place that is white or smeared is known by the tiles round it. @param {Game} game @param {Cell} cell */
function surroundings(game, { corners }) {
  const wider = corners.map((corner) => between(middleOf(corners), corner, 2));
  return framed(closeUpUrl(game, wider), "close-up.wider");
}

/** @param {Answer} option */
function look({ label, face, figure: name, edit }) {
  const shown = name ? figure(name) : face ? drawing(face) : h("span.face.none", icon("close"));
  return [shown, edit.face ? h("small", capital(label)) : capital(label)];
}

/**
 * Each tile is turned so that the side is on top, where an odd one out is easy to see.
 * @param {Game} game @param {Id} id @param {number} side
 */
function sidePicture(game, id, side) {
  const { row, col, corners } = cellOf(game, id);
  const href = closeUpUrl(game, [...corners.slice(side), ...corners.slice(0, side)]);
  const label = t("Row {row}, column {col}: {face}", { row: row + 1, col: col + 1, face: SIDE_NAMES[side] });
  return h(
    "svg.side-picture",
    { viewBox: "7 3 46 32", role: "img", "aria-label": label },
    h("image", { href, width: 60, height: 60 }),
    h("path.shade", { d: `M0,0H60V60H0z${WEDGE}` }),
    h("path.wedge", { d: WEDGE }),
  );
}
