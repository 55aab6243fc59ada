// @ts-check
// Places that the photo does not show: whether tiles lie there, or a close photo of them.

import { answer, declinePhoto } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, choice, group, icon } from "../parts.js";
import { closePhoto } from "../screens/intake.js";
import { go } from "../state.js";
import { answerButton, answers } from "./parts.js";
import { surroundings } from "./pictures.js";
import { amendReply, reply } from "./replies.js";

/** @param {Game} game @param {Question} question */
export function placeQuestion(game, question) {
  const { text, hint, subjects } = question;
  /** @param {number[]} taken the places that hold a tile */
  function send(taken) {
    const tiles = subjects.map(({ id }, index) => ({ id, present: taken.includes(index) }));
    answer(game, question, tiles);
  }
  const pictures = subjects.map(({ id }) => surroundings(game, [cellOf(game, id)]));
  if (subjects.length === 1) {
    const no = answerButton(() => send([]), [icon("close"), t("No")]);
    const yes = answerButton(() => send([0]), [icon("check"), t("Yes")]);
    return { title: text, hint, picture: pictures[0], body: answers([no, yes]) };
  }

  const { taken = [] } = reply();
  const places = pictures.map((picture, index) => {
    const has = taken.includes(index);
    const toggle = () => amendReply({ taken: has ? taken.filter((each) => each !== index) : [...taken, index] });
    const name = h("span.unseen", t("Place {n}", { n: index + 1 }));
    const number = h("b", { "aria-hidden": true }, index + 1);
    return choice("place", has, toggle, picture, name, number, has && h("span.taken", icon("check")));
  });
  const label = taken.length ? tn("A tile in this {n} place", "Tiles in these {n} places", taken.length) : t("No tile");
  const body = [
    group(places.length > 6 ? "lookalikes.many" : "lookalikes", t("The places"), places),
    h("p.hint", t("Tap each place that has one.")),
    answerButton(() => send(taken), label, { class: "wide" }),
    subjects.length > 3 && button("quiet", () => amendReply({ taken: [...subjects.keys()] }), t("Tick them all")),
  ];
  return { title: text, hint, body };
}

/** @param {Game} game @param {Question} question */
export function photoQuestion(game, question) {
  const { text, hint, subjects } = question;
  const { whole } = question.values;
  const cells = subjects.map(({ id }) => cellOf(game, id));
  const instead = button("plain", () => declinePhoto(game, question), t("Ask me instead"));
  const again = button(whole ? "primary.wide" : "plain", () => go("retake"), t("Retake it all"));
  const close = [closePhoto(game), h("p.hint.centred", t("Include two rows that are already in the picture."))];
  const body = whole ? [again, h("div.pair", instead)] : [...close, h("div.pair", instead, again)];
  return { title: text, hint, picture: surroundings(game, cells), body };
}
