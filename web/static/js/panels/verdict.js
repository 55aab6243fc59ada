// @ts-check
// Why one enclosure scores what it does. The board shows the evidence; the server says it in words.

import { cellOf, SIDES } from "../board/layout.js";
import { h } from "../dom.js";
import { capital, t } from "../i18n.js";
import { NOUNS, SIDE_NAMES } from "../nouns.js";
import { button, choice, closableHeading, closeUp, drawing, figure, group, icon, list } from "../parts.js";
import { go, state } from "../state.js";
import { bigScreenButton } from "../tables/big-screen.js";
import { currentQuestion, questionCard } from "./questions.js";
import { openTile } from "./tile.js";
import { warningCard } from "./warnings.js";

/** @param {Cell} cell @param {string} side */
export const openVerdict = ({ id }, side) => go("verdict", { id, side });

/** @param {{enclosures: Verdict[]}} scan @param {Cell} cell @param {string} side */
export const verdictAt = (scan, { row, col }, side) =>
  scan.enclosures.find((verdict) => verdict.sides.some((edge) => String(edge) === String([row, col, side])));

/** Null if someone has since corrected the field away. @param {Game} game */
export function verdictPanel(game) {
  const cell = cellOf(game, state.place.id);
  const verdict = cell && verdictAt(game.scan, cell, state.place.side);
  if (!verdict) return null;
  const title = closableHeading(verdict.id, figure(verdict.colour), titleOf(verdict));
  const own = narrowed(game, verdict);
  const question = currentQuestion(own);
  const panel = [
    question && questionCard(own, question),
    h("section.card.verdict", title, storyOf(verdict), bigScreenButton(game)),
    own.scan.warnings.map((/** @type {Warning} */ warning) => warningCard(game, warning)),
    tileCard(game, cell, verdict),
  ];
  return { panel, marks: { verdict, asked: question?.cells } };
}

/** The game, with only the questions and warnings that a verdict waits on. @param {Game} game @param {Reservations} named */
export function narrowed(game, named) {
  /** @type {{doubts: Question[], warnings: Warning[]}} */
  const { doubts, warnings } = game.scan;
  const scan = {
    ...game.scan,
    questions: named.doubts ?? named.questions.map((about) => doubts.find((each) => each.about === about)),
    warnings: warnings.filter(({ kind }) => named.warnings.includes(kind)),
  };
  return { ...game, scan };
}

/** @param {Verdict} verdict */
export const titleOf = ({ colour }) => capital(t("{colour} enclosure", { colour: NOUNS[colour] }));

/** @param {Verdict} verdict */
export const storyOf = ({ sure, scores, holds, why, notes }) => [
  !sure && h("p.unsure", icon("warning"), t("Not sure yet. This is only how the photo reads so far.")),
  h("p.worth", h("b", scores), h("span", holds)),
  h("p.why", [...new Set(why)].join(" ")),
  list("ul.notes", [...new Set(notes)].filter(Boolean)),
];

/** The tile that was tapped. @param {Game} game @param {Cell} cell @param {Verdict} verdict */
export function tileCard(game, cell, verdict) {
  const correct = button("plain", () => openTile(cell), icon("pencil"), t("Correct this tile"));
  const tile = h("div.tile-line", closeUp(game, cell), drawing(cell.face, cell.label), correct);
  return h("section.card", tile, otherFields(game, cell, verdict));
}

/**
 * For a thumb that landed on the wrong side of a fence, and for the keyboard.
 * @param {Game} game @param {Cell} cell @param {Verdict} shown
 */
function otherFields({ scan }, cell, shown) {
  const verdicts = [...SIDES].map((side) => verdictAt(scan, cell, side));
  const chips = [...new Set(verdicts.filter(Boolean))].map((verdict) => {
    const side = verdicts.indexOf(verdict);
    const label = `${capital(NOUNS[verdict.colour])}, ${SIDE_NAMES[side]}`;
    return choice("chip", verdict === shown, () => openVerdict(cell, SIDES[side]), figure(verdict.colour), label);
  });
  return chips.length > 1 && group("chips", t("The fields on this tile"), chips);
}
