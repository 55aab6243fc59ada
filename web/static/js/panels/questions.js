// @ts-check
// One question at a time, with close-ups of what it is about.

import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, heading } from "../parts.js";
import { boxQuestion, joinQuestion } from "../questions/belonging.js";
import { choiceQuestion } from "../questions/choice.js";
import { fishQuestion } from "../questions/fish.js";
import { photoQuestion, placeQuestion } from "../questions/places.js";
import { isBegun } from "../questions/replies.js";
import { state, update } from "../state.js";
import { openTile } from "./tile.js";

/** @typedef {{title: string, hint?: string, picture?: View, body: View, subject?: Subject, step?: string}} Asking */
/** @type {Record<string, (game: Game, question: Question) => Asking>} */
const VIEWS = { fish: fishQuestion, place: placeQuestion, photo: photoQuestion, join: joinQuestion, box: boxQuestion };

/** @param {Game} game @returns {Question | undefined} */
export function currentQuestion(game) {
  /** @type {Question[]} */
  const questions = game.scan.questions;
  const asked = questions.find(({ about }) => about === state.asking);
  const question = asked ?? questions.find((each) => isBegun(game, each)) ?? questions[0];
  state.asking = question?.about ?? null;
  return question;
}

/** @param {Game} game @param {Question} question @param {boolean} [optional] */
export function questionCard(game, question, optional = false) {
  const { questions } = game.scan;
  const { length } = questions;
  /** @type {(typeof VIEWS)[string]} */
  const view = VIEWS[question.kind] ?? choiceQuestion;
  const { title, hint, picture, body, subject, step = "" } = view(game, question);
  const key = question.about + step;
  // An answer may raise another question, so none is promised to be the last.
  const count = h(
    "p.eyebrow",
    optional ? t("Optional: the winner will not change") : tn("{n} question for now", "{n} questions for now", length),
  );
  const other = subject && button("quiet", () => openTile(cellOf(game, subject.id)), t("Something else"));
  const next = questions[(questions.indexOf(question) + 1) % length];
  const later = length > 1 && button("quiet", () => update({ asking: next.about }), t("Ask me later"));
  const warned = game.scan.warnings.some((/** @type {Warning} */ { serious }) => serious); // it stays in view instead
  const onmount = (/** @type {Element} */ card) => warned || optional || card.scrollIntoView({ block: "nearest" });
  return h(
    "section.card.question",
    { class: `about-${question.kind}`, key, "aria-busy": state.saving, onmount },
    h("div.asking", picture, h("div", count, heading(title, title), hint && h("p.hint", hint))),
    body,
    h("div.pair", other, later),
  );
}
