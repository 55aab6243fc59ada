// @ts-check
// One question at a time, with close-ups of what it is about.

import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, heading } from "../parts.js";
import { choiceQuestion } from "../questions/choice.js";
import { fishQuestion } from "../questions/fish.js";
import { isBegun } from "../questions/replies.js";
import { state, update } from "../state.js";
import { openTile } from "./tile.js";

/** @param {Game} game @returns {Question | undefined} */
export function currentQuestion(game) {
  /** @type {Question[]} */
  const questions = game.scan.questions;
  const asked = questions.find(({ about }) => about === state.asking);
  const question = asked ?? questions.find((each) => isBegun(game, each)) ?? questions[0];
  state.asking = question?.about ?? null;
  return question;
}

/** @param {Game} game @param {Question} question */
export function questionCard(game, question) {
  const { questions } = game.scan;
  const { length } = questions;
  const key = question.about;
  const view = question.kind === "fish" ? fishQuestion : choiceQuestion;
  /** @type {{title: string, hint?: string, picture?: View, body: View, subject?: Subject}} */
  const { title, hint, picture, body, subject } = view(game, question);
  // An answer may raise another question, so none is promised to be the last.
  const count = h("p.eyebrow", tn("{n} question for now", "{n} questions for now", length));
  const other =
    subject && button(question.lost ? "plain" : "quiet", () => openTile(cellOf(game, subject.id)), t("Something else"));
  const next = questions[(questions.indexOf(question) + 1) % length];
  const later = length > 1 && button("quiet", () => update({ asking: next.about }), t("Ask me later"));
  const warned = game.scan.warnings.some((/** @type {Warning} */ { serious }) => serious); // it stays in view instead
  const onmount = (/** @type {Element} */ card) => warned || card.scrollIntoView({ block: "nearest" });
  return h(
    "section.card.question",
    { class: `about-${question.kind}${question.lost ? " lost" : ""}`, key, "aria-busy": state.saving, onmount },
    h("div.asking", picture, h("div", count, heading(title, title), hint && h("p.hint", hint))),
    body,
    h("div.pair", other, later),
  );
}
