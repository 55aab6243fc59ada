// @ts-check
// A question with a few answers, about one tile or side, or about several that look alike.

import { answer } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { capital, t } from "../i18n.js";
import { closeUp, drawing, figure, icon } from "../parts.js";
import { answerButton, answers, lookalikes } from "./parts.js";
import { sidePicture, surroundings } from "./pictures.js";

/** @param {Game} game @param {Question} question */
export function choiceQuestion(game, question) {
  const { text, hint, hidden, subjects, options } = question;
  const { open, again, settle, gallery } = lookalikes(subjects, (/** @type {Edit[]} */ all) =>
    answer(game, question, all),
  );
  const ofSides = "side" in (subjects[0] ?? {});
  /** @param {Subject} subject */
  function picture({ id, side }) {
    if (hidden) return surroundings(game, [cellOf(game, id)], side);
    return ofSides ? sidePicture(game, id, side) : closeUp(game, cellOf(game, id));
  }
  const buttons = options.map((each) =>
    answerButton(() => settle(each.edit), look(each), { class: each.guess && "guess" }),
  );
  const several = ofSides
    ? t("Look inside the triangles. Tap any that differs, to leave it out.")
    : question.kind === "spare"
      ? t("They do not fit where they lie. Tap any that needs the other answer.")
      : t("These look alike. Tap any that differs, to leave it out.");
  return {
    title: again ? t("And what you left out?") : text,
    hint: open.length > 1 ? several : hint,
    subject: open[0],
    picture: open.length === 1 && (ofSides && !hidden ? h("div.close-up.side", picture(open[0])) : picture(open[0])),
    body: [open.length > 1 && gallery(picture), answers(buttons)],
  };
}

/** @param {Answer} option */
function look({ label, face, figure: name, icon: sign, edit }) {
  const none = sign ? icon(sign) : h("span.face.none", icon("close"));
  const shown = name ? figure(name) : face ? drawing(face) : none;
  return [shown, edit.face ? h("small", capital(label)) : capital(label)];
}
