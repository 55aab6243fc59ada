// The main panel: the open question, the podium, the warnings, and what to do next.

import { newGame } from "../actions.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, icon } from "../parts.js";
import { go, state } from "../state.js";
import { openAdding } from "./adding.js";
import { exportLinks } from "./exports.js";
import { leavingCard } from "./leaving.js";
import { podium } from "./podium.js";
import { currentQuestion, questionCard } from "./questions.js";
import { undoAndRedo } from "./steps.js";
import { boxTrouble, warningsOf } from "./warnings.js";

export function resultPanel(game) {
  const leaving = !game.result.settled && leavingCard(game);
  const question = leaving ? null : currentQuestion(game);
  const optional = game.result.decided && question; // the podium comes first, and nobody need go on
  const aside = game.scan.aside.length;
  const warnings = warningsOf(game);
  const panel = [
    warnings.serious,
    leaving || (question && !optional && questionCard(game, question)),
    podium(game, !leaving && !question),
    optional && questionCard(game, question, true),
    warnings.mild,
    aside > 0 && h("p.hint.centred", tn("{n} loose tile is not counted.", "{n} loose tiles are not counted.", aside)),
    state.pulse.box_trouble && boxTrouble(),
    h("p.hint.centred", t("In doubt? Tap any field to see its verdict.")),
    h(
      "div.tools",
      button("tool", () => go("seating"), icon("players"), t("Players")),
      button("tool", () => go("correcting"), icon("pencil"), t("Correct")),
      button("tool", () => openAdding(), icon("picture"), t("Add a photo")),
      button("tool", () => go("retake"), icon("camera"), t("Retake")),
    ),
    undoAndRedo(game),
    h("div.card.slim", exportLinks(game)),
    button(leaving || (question && !optional) ? "plain.wide" : "primary.wide", newGame, icon("plus"), t("New game")),
  ];
  const numbered = question?.kind === "place" && question.cells.length > 1 ? question.cells : [];
  return { panel, marks: { asked: question?.cells, numbered, ...warnings.marks } };
}
