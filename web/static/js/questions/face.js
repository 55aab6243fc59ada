// Which face a tile shows, or whether a tile lies there at all.

import { answer } from "../actions.js";
import { cellAt } from "../board/layout.js";
import { h } from "../dom.js";
import { changed, charactersFor, NO_TILE, parseFace } from "../faces.js";
import { capital, t } from "../i18n.js";
import { describeFace } from "../nouns.js";
import { closeUp, drawing, icon } from "../parts.js";
import { photoUrl } from "../server.js";
import { answerButton, answers } from "./parts.js";

const TITLES = { face: t("Which tile is this?"), tile: t("Is a tile of the game lying here?") };

/** It also does for a kind of question that the page does not know. */
export function faceQuestion(game, { kind, row, col, text, values }) {
  const cell = cellAt(game, row, col);
  const faces = kind in TITLES ? values.options.flatMap(withCharacters) : (cell?.likely ?? []);
  return {
    title: TITLES[kind] ?? text,
    cell,
    picture: cell && closeUp(photoUrl(game.photo), cell),
    body: answers(faces.map((face) => answerButton(() => answer(game, cell, face), look(face)))),
  };
}

/** Naming the character at once saves a question. */
function withCharacters(text) {
  const face = parseFace(text);
  if (face.character !== "?") return [text];
  return charactersFor(face)
    .filter(Boolean)
    .map((character) => changed(text, { character }));
}

function look(face) {
  if (face === NO_TILE) return [h("span.face.none", {}, icon("close")), t("No tile")];
  return [drawing(face), h("small", {}, capital(describeFace(face)))];
}
