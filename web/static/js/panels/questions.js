// One question at a time, with the tile's own close-up. To add a kind, add a line to KINDS.

import { answer } from "../actions.js";
import { cellAt, keyOf } from "../board/layout.js";
import { h } from "../dom.js";
import { changed, NO_TILE, parseFace, pondsOf, SIDES, withFish } from "../faces.js";
import { capital, t, tn } from "../i18n.js";
import { describeFace, fish, NOUNS, SIDE_NAMES } from "../nouns.js";
import { button, closeUp, drawing, group, heading, icon } from "../parts.js";
import { state, update } from "../state.js";
import { openTile } from "./tile.js";

const FISH_COUNTS = [0, 1, 2, 3, 4, 5];
const SETTLING_MS = 400; // the second tap of a double tap must not answer the next question
let askedAt = 0;

// Each gives the question's `title`, perhaps a `hint`, and its `answers`: the face that each means, and its label.
const KINDS = {
  face: ({ options }) => ({ title: t("Which tile is this?"), answers: options.map(faceAnswer) }),
  tile: ({ options }) => ({ title: t("Is a tile of the game lying here?"), answers: options.map(faceAnswer) }),
  character: ({ terrain, raider, guard }, face) => ({
    title: terrain === "forest" ? t("Wolf or hunter?") : t("Fisherman or warden?"),
    hint: t("Name the one on top."),
    answers: [raider, guard].map((character) => pictured(changed(face, { character }), NOUNS[character])),
  }),
  first: ({ terrain, raider, guard }, face) => ({
    title: terrain === "forest" ? t("Who was in this forest first?") : t("Who was at this pond first?"),
    hint: terrain === "forest" ? t("A hunter who came first protects it.") : t("A warden who came first protects it."),
    answers: [
      pictured(changed(face, { order: "first" }), t("this {guard}", { guard: NOUNS[guard] })),
      pictured(
        changed(face, { order: "later" }),
        t("the {raider}", { raider: NOUNS[raider] }),
        changed(face, { character: raider }),
      ),
    ],
  }),
  fish: (_, face) => {
    const ponds = pondsOf(parseFace(face));
    const pond = parseFace(face).fish.indexOf("?");
    const side = SIDE_NAMES[SIDES.indexOf(ponds[pond][0])];
    return {
      title: t("How many fish are on this tile?"),
      hint: ponds.length > 1 && t("It has two ponds. Count this one: {side}.", { side }),
      answers: FISH_COUNTS.map((n) => ({ face: withFish(face, pond, n), label: fish(n), look: h("b", {}, n) })),
    };
  },
};

const unknownKind = (question, cell) => ({ title: question.text, answers: (cell?.likely ?? []).map(faceAnswer) });

const pictured = (face, name, shown = face) => ({ face, look: [drawing(shown), capital(name)] });

function faceAnswer(face) {
  if (face === NO_TILE) return { face, look: [h("span.face.none", {}, icon("close")), t("No tile")] };
  return { face, look: [drawing(face), h("small", {}, capital(describeFace(face)))] };
}

const isMeant = (click) => click.detail < 2 || click.timeStamp - askedAt > SETTLING_MS;

function onmount(card) {
  askedAt = performance.now();
  card.scrollIntoView({ block: "nearest" });
}

export const currentQuestion = ({ scan }) => scan.questions[state.skipped % scan.questions.length];

export function questionCard(game, question) {
  const { length } = game.scan.questions;
  const cell = cellAt(game, question.row, question.col);
  const { title, hint, answers } = KINDS[question.kind]?.(question.values, cell.face) ?? unknownKind(question, cell);
  const reply = ({ face, label, look }) =>
    h(
      "button.answer",
      { type: "button", "aria-label": label, onclick: (event) => isMeant(event) && answer(game, cell, face) },
      look,
    );
  return h(
    "section.card.question",
    { class: `about-${question.kind}`, key: `${game.versions.table} ${keyOf(question)}`, onmount },
    h(
      "div.asking",
      {},
      cell && closeUp(game.photo, cell.corners),
      h(
        "div",
        {},
        h("p.eyebrow", {}, tn("Last question", "{n} questions left", length)),
        heading("question", title),
        hint && h("p.hint", {}, hint),
      ),
    ),
    group("answers", t("Answers"), answers.map(reply)),
    h(
      "div.pair",
      {},
      cell && button("quiet", () => openTile(cell), t("Something else")),
      length > 1 && button("quiet", () => update({ skipped: state.skipped + 1 }), t("Ask me later")),
    ),
  );
}
