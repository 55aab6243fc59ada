// Why one enclosure scores what it does. The table shows the evidence, and the server says it in words.

import { isHandheld } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { cellOf, SIDES, verdictAt } from "../../lib/layout.js";
import { NOUNS, SIDE_NAMES } from "../../lib/nouns.js";
import { openTile } from "../../store/editor.js";
import { sendVerdict, withdrawVerdict } from "../../store/games.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { openQuestions, openVerdict, reservations, showVerdict } from "../../store/steps.js";
import { button, choice, closableHeading, closeUp, drawing, figure, group, icon, list } from "../parts.js";
import { closingOf, closingPart, rulingsOfCheck } from "./check.js";
import { warningCard, warningMarks } from "./warnings.js";

/** @param {Game} game @returns {Panel} */
export function verdictPanel(game) {
  const [verdict, cell] = [openVerdict(), cellOf(game, state.place.id)];
  const warnings = game.scan.warnings.filter(({ kind }) => reservations().warnings.includes(kind));
  const settle = button("primary.wide", () => amend({ asking: true }), t("Make sure"), icon("next"));
  const story = h(
    "section.card.verdict",
    closableHeading(verdict.id, figure(verdict.colour), titleOf(verdict)),
    storyOf(verdict, verdict.questions.length > 0 && openQuestions().length > 0 && settle),
    game.check ? [rulingsOfCheck(game), closingPart(verdict)] : isHandheld() && bigScreenButton(game, verdict),
  );
  const panel = [story, warnings.map((warning) => warningCard(game, warning)), tileCard(game, cell, verdict)];
  const marks = warningMarks(warnings);
  return { panel, marks: { ...marks, verdict, flagged: [...marks.flagged, ...(closingOf()?.dead_ends ?? [])] } };
}

/** @param {Verdict} verdict */
export const titleOf = ({ colour }) => capital(t("{colour} enclosure", { colour: NOUNS[colour] }));

/** @param {Verdict} verdict @param {View} [settle] the way to be sure */
export const storyOf = ({ sure, scores, holds, why, notes }, settle) => [
  !sure && h("p.unsure", icon("warning"), t("Not sure yet. This is only how the photo reads so far.")),
  settle,
  h("p.worth", h("b", scores), h("span", holds)),
  h("p.why", [...new Set(why)].join(" ")),
  list("ul.notes", [...new Set(notes)].filter(Boolean)),
];

/** @param {Game} game @param {Verdict} verdict */
function bigScreenButton(game, verdict) {
  const sent = state.pulse.verdict;
  if (sent?.game === game.id && sent.name !== state.closedVerdict && verdictAt(game, sent) === verdict) {
    return button("plain.wide.sent", withdrawVerdict, icon("check"), t("Take off the big screen"));
  }
  return button("plain.wide", () => sendVerdict(game, state.place), icon("screen"), t("Show on the big screen"));
}

/**
 * The tile that was tapped. Its other fields are for a thumb that landed on the wrong side of a fence, and for keys.
 * @param {Game} game @param {Cell} cell @param {Verdict} shown
 */
function tileCard(game, cell, shown) {
  const correct = !game.confirmed && button("plain", () => openTile(cell), icon("pencil"), t("Correct this tile"));
  const verdicts = [...SIDES].map((side) => verdictAt(game, { id: cell.id, side }));
  const chips = [...new Set(verdicts.filter(Boolean))].map((verdict) => {
    const side = verdicts.indexOf(verdict);
    const label = `${capital(NOUNS[verdict.colour])}, ${SIDE_NAMES[side]}`;
    return choice("chip", verdict === shown, () => showVerdict(cell, SIDES[side]), figure(verdict.colour), label);
  });
  return h(
    "section.card",
    h("div.tile-line", closeUp(game, cell), drawing(cell.face, cell.label), correct),
    chips.length > 1 && group("chips", t("The fields on this tile"), chips),
  );
}
