// @ts-check
// One question at a time, with close-ups of what it is about.

import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, heading } from "../parts.js";
import { choiceQuestion } from "../questions/choice.js";
import { fishQuestion } from "../questions/fish.js";
import { ask } from "../questions/parts.js";
import { state, update } from "../state.js";
import { openTile } from "./tile.js";

/** @param {Game} game @returns {Question | undefined} */
export const currentQuestion = ({ scan }) => scan.questions[state.skipped % scan.questions.length];

/** @param {Game} game @param {Question} question */
export function questionCard(game, question) {
  const { length } = game.scan.questions;
  const key = JSON.stringify([game.id, game.versions.table, question.kind, question.subjects[0]]);
  ask(key);
  const view = question.kind === "fish" ? fishQuestion : choiceQuestion;
  /** @type {{title: string, hint?: string, picture?: View, body: View, subject?: Subject}} */
  const { title, hint, picture, body, subject } = view(game, question);
  const count = h("p.eyebrow", tn("Last question", "{n} questions left", length));
  const other =
    subject && button(question.lost ? "plain" : "quiet", () => openTile(cellOf(game, subject.id)), t("Something else"));
  const later = length > 1 && button("quiet", () => update({ skipped: state.skipped + 1 }), t("Ask me later"));
  const onmount = (/** @type {Element} */ card) => card.scrollIntoView({ block: "nearest" });
  return h(
    "section.card.question",
    { class: `about-${question.kind}${question.lost ? " lost" : ""}`, key, "aria-busy": state.saving, onmount },
    h("div.asking", picture, h("div", count, heading(title, title), hint && h("p.hint", hint))),
    body,
    h("div.pair", other, later),
  );
}
