// @ts-check
// The panels of a check. A verdict asks only the questions that it rests on, and is not sure until they are answered.

import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { oneAtATime } from "../errands.js";
import { t } from "../i18n.js";
import { openAdding } from "../panels/adding.js";
import { readingsOf } from "../panels/house-rules.js";
import { currentQuestion, questionCard } from "../panels/questions.js";
import { undoAndRedo } from "../panels/steps.js";
import { narrowed, storyOf, tileCard, titleOf, verdictAt } from "../panels/verdict.js";
import { warningsOf } from "../panels/warnings.js";
import { button, closableHeading, figure, heading, icon, toggle } from "../parts.js";
import { go, goBack, state } from "../state.js";
import { accept } from "../sync.js";
import { keep, recall } from "../unfinished.js";
import { closingOf, closingPart } from "./closing.js";
import { endCheck, openCheck } from "./start.js";

/** After an answer or a correction, back to the field in dispute. */
export const backToField = () => (recall("field") ? go("verdict", recall("field")) : goBack());

/** @param {Game} game */
export function checkPanel(game) {
  if (recall("field")) keep("field", null);
  const { waterproof } = game.check;
  const setWool = () =>
    oneAtATime(async (call) => accept(await call("PUT", `checks/${game.id}/wool`, { waterproof: !waterproof })));
  const panel = [
    h(
      "section.card.check",
      heading("check", t("Tap the field in dispute")),
      h("p.hint", t("No other screen shows this photo, and it is not kept.")),
      game.scan.ponds.length > 0 && toggle(waterproof, setWool, h("b", t("Waterproof wool"))),
    ),
    h(
      "div.tools",
      button("tool", () => go("correcting"), icon("pencil"), t("Correct")),
      button("tool", () => openAdding(), icon("picture"), t("Add a photo")),
      button("tool", openCheck, icon("camera"), t("Check again")),
    ),
    undoAndRedo(game),
    button("primary.wide", endCheck, t("Back to the game")),
  ];
  return { panel };
}

/** Null if the field has been corrected away. @param {Game} game */
export function checkedFieldPanel(game) {
  const { id, side, settling } = state.place;
  const cell = cellOf(game, id);
  const verdict = cell && verdictAt(game.scan, cell, side);
  if (!verdict) return null;
  if (JSON.stringify(recall("field")) !== JSON.stringify({ id, side, settling })) keep("field", { id, side, settling });
  const closing = verdict.sure && verdict.gaps.length > 0 ? closingOf(game, verdict) : null;
  const own = narrowed(game, settling && closing?.found ? closing.found : verdict);
  const [question, warnings] = [currentQuestion(own), warningsOf(own)];
  const readings = readingsOf(game.check.rulings);
  const story = h(
    "section.card.verdict",
    closableHeading(verdict.id, figure(verdict.colour), titleOf(verdict)),
    storyOf(verdict),
    readings.length > 0 && h("p.hint", t("As last time: {rules}", { rules: readings.join(" · ") })),
    closing && closingPart(closing),
  );
  const asked = question && questionCard(own, question);
  const panel = [warnings.serious, asked, story, warnings.mild, tileCard(game, cell, verdict)];
  const flagged = [...warnings.marks.flagged, ...(closing?.found?.dead_ends ?? [])];
  return { panel, marks: { ...warnings.marks, verdict, flagged, asked: question?.cells } };
}
