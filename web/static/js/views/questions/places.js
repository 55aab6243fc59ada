// Places that the photo does not show: whether tiles lie there, or a close photo of them.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { cellOf } from "../../lib/layout.js";
import { go } from "../../store/navigation.js";
import { reply, toggleInReply } from "../../store/replies.js";
import { answer, dismiss } from "../../store/table.js";
import { button, choice, icon } from "../parts.js";
import { photoButton } from "../screens/intake.js";
import { answerButton, answers, gallery, signedAnswer } from "./parts.js";
import { surroundings } from "./pictures.js";

/** @param {Game} game @param {Question} question @returns {Asking} */
export function placeQuestion(game, question) {
  const { text, hint, subjects } = question;
  /** @param {number[]} taken the places that hold a tile */
  const send = (taken) => (/** @type {string} */ label) => {
    const tiles = subjects.map(({ id }, index) => ({ id, present: taken.includes(index) }));
    answer(game, question, tiles, label);
  };
  const pictures = subjects.map(({ id }) =>
    surroundings(game, [cellOf(game, id)], { around: 2.4, small: subjects.length > 1 }),
  );
  if (!subjects[1]) {
    const buttons = [signedAnswer("close", t("No"), send([])), signedAnswer("check", t("Yes"), send([0]))];
    return { title: text, hint, picture: pictures[0], answers: answers(buttons) };
  }

  const { taken = [] } = reply();
  const places = pictures.map((picture, index) => {
    const has = taken.includes(index);
    const name = [h("span.unseen", t("Place {n}", { n: index + 1 })), h("b", { "aria-hidden": true }, index + 1)];
    return choice(
      "place",
      has,
      () => toggleInReply("taken", index),
      picture,
      name,
      has && h("span.taken", icon("check")),
    );
  });
  // Until a place is ticked, neither answer is the big green one that a child would press unread.
  const buttons = taken.length
    ? [answerButton(tn("A tile in this {n} place", "Tiles in these {n} places", taken.length), send(taken))]
    : [
        signedAnswer("close", t("No tile"), send([])),
        signedAnswer("check", t("All have one"), send([...subjects.keys()])),
      ];
  return {
    title: t("Tap each place that has a tile."),
    hint,
    picture: gallery(t("The places"), places),
    answers: answers(buttons),
  };
}

/** @param {Game} game @param {Question} question @returns {Asking} */
export function photoQuestion(game, question) {
  const { text, hint, subjects, whole } = question;
  const cells = subjects.map(({ id }) => cellOf(game, id));
  return {
    title: text,
    hint,
    picture: surroundings(game, cells, { around: 3 }),
    answers: h("div.stack", photoButton(whole), !whole && h("p.hint.centred", t("Include two rows around it."))),
    links: [
      button("quiet", () => dismiss(game, question, t("Answer saved.")), t("Ask me instead")),
      !whole && button("quiet", () => go("retake"), t("Retake it all")),
    ],
  };
}
