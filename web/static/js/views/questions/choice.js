// A question with a few answers, about one tile or side, or about several that look alike.

import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { cellOf } from "../../lib/layout.js";
import { notify } from "../../store/notices.js";
import { reply, toggleInReply } from "../../store/replies.js";
import { answerForLookalikes } from "../../store/table.js";
import { choice, closeUp, drawing, figure, icon } from "../parts.js";
import { answerButton, answers, gallery } from "./parts.js";
import { SIDE_SHAPE, sidePicture, surroundings } from "./pictures.js";

/** @param {Game} game @param {Question} question @returns {Asking} */
export function choiceQuestion(game, question) {
  const { text, hint, subjects, options, kind } = question;
  const open = [...subjects.keys()].filter((index) => !(index in (reply().settled ?? {})));
  const first = subjects[open[0]];
  const buttons = options.map((option) =>
    answerButton(option.label, () => answerForLookalikes(game, question, option), look(option), {
      class: option.guess && "guess",
    }),
  );
  const several = kind === "spare" ? t("Tap one to answer for it separately.") : t("Tap any that differs.");
  const around = ["side", "spare", "first"].includes(kind) ? 2.2 : 1.4; // there, the real table is looked at
  return {
    title: open.length < subjects.length ? t("And what you left out?") : text,
    hint: open[1] ? several : hint,
    subject: first,
    picture: open[1]
      ? lookalikes(game, subjects, open)
      : surroundings(game, [cellOf(game, first.id)], { side: first.side, around }),
    answers: answers(buttons),
  };
}

/** @param {Game} game @param {Subject[]} subjects @param {number[]} open those that are not settled */
function lookalikes(game, subjects, open) {
  const [{ leftOut = [] }, ofSides] = [reply(), "side" in subjects[0]];
  const pictures = open.map((index) => {
    const meant = !leftOut.includes(index);
    const isLast = meant && leftOut.length === open.length - 1;
    const onclick = () => (isLast ? notify(t("Answer for this one first.")) : toggleInReply("leftOut", index));
    const picture = ofSides ? sidePicture(game, subjects[index]) : closeUp(game, cellOf(game, subjects[index].id));
    return choice("alike", meant, onclick, picture, !meant && h("span.left-out", icon("close")));
  });
  return gallery(t("Those that look alike"), pictures, ofSides ? SIDE_SHAPE : 1);
}

/** A face is told by its drawing, so its words are only read out. @param {Answer} option */
function look({ label, face, figure: name, icon: sign, edit }) {
  const shown = name ? figure(name) : face ? drawing(face) : icon(sign ?? "close");
  return [shown, h("face" in edit && face ? "span.unseen" : "span", capital(label))];
}
