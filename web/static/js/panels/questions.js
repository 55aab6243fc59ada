// One question at a time, with close-ups of what it is about. To add a kind, add a line to KINDS.

import { keyOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, heading } from "../parts.js";
import { characterQuestion, firstQuestion } from "../questions/characters.js";
import { faceQuestion } from "../questions/face.js";
import { fishQuestion } from "../questions/fish.js";
import { ask } from "../questions/parts.js";
import { terrainQuestion } from "../questions/terrain.js";
import { state, update } from "../state.js";
import { openTile } from "./tile.js";

// Each gives a `title`, perhaps a `hint` and a `picture` beside it, a `body` with the answers, and the `cell` to open
// if none of them fits.
const KINDS = { terrain: terrainQuestion, character: characterQuestion, first: firstQuestion, fish: fishQuestion };

export const currentQuestion = ({ scan }) => scan.questions[state.skipped % scan.questions.length];

/** The cells to frame on the table. */
export function cellsAsked({ row, col, values }) {
  return [...(values.sides ?? values.cells ?? [[row, col]]), ...(values.raiders ?? [])].map((cell) => cell.slice(0, 2));
}

export function questionCard(game, question) {
  const { length } = game.scan.questions;
  const key = `${game.id} ${game.versions.table} ${question.kind} ${keyOf(question)} ${question.values.sides?.[0]}`;
  ask(key);
  const { title, hint, picture, body, cell } = (KINDS[question.kind] ?? faceQuestion)(game, question);
  return h(
    "section.card.question",
    {
      class: `about-${question.kind}`,
      key,
      "aria-busy": state.saving,
      onmount: (card) => card.scrollIntoView({ block: "nearest" }),
    },
    h(
      "div.asking",
      {},
      picture,
      h(
        "div",
        {},
        h("p.eyebrow", {}, tn("Last question", "{n} questions left", length)),
        heading(title, title),
        hint && h("p.hint", {}, hint),
      ),
    ),
    body,
    h(
      "div.pair",
      {},
      cell && button("quiet", () => openTile(cell), t("Something else")),
      length > 1 && button("quiet", () => update({ skipped: state.skipped + 1 }), t("Ask me later")),
    ),
  );
}
