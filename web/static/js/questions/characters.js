// Who stands on a tile, and who was there first.

import { mark } from "../actions.js";
import { cellAt } from "../board/layout.js";
import { changed } from "../faces.js";
import { t } from "../i18n.js";
import { NOUNS } from "../nouns.js";
import { closeUp } from "../parts.js";
import { photoUrl } from "../server.js";
import { answerButton, answers, lookalikes, pictured } from "./parts.js";

export function characterQuestion(game, { values: { terrain, raider, guard, cells } }) {
  const send = (named) =>
    mark(
      game,
      named.map(([{ row, col, face }, character]) => ({ row, col, face: changed(face, { character }) })),
    );
  const tiles = cells.map((cell) => cellAt(game, ...cell));
  const { open, again, settle, gallery } = lookalikes(tiles, send);
  const picture = (tile) => closeUp(photoUrl(game.photo), tile);
  const option = (character) =>
    answerButton(() => settle(character), pictured(changed(open[0].face, { character }), NOUNS[character]));
  const title = terrain === "forest" ? t("Wolf or hunter?") : t("Fisherman or warden?");
  return {
    title: again ? t("And what you left out?") : title,
    hint: open.length > 1 ? t("These look alike. Tap any that differs, to leave it out.") : t("Name the one on top."),
    cell: open[0],
    picture: open.length === 1 && picture(open[0]),
    body: [open.length > 1 && gallery(picture), answers([raider, guard].map(option))],
  };
}

export function firstQuestion(game, { row, col, values: { terrain, raider, guard } }) {
  const cell = cellAt(game, row, col);
  const option = (order, character, name) =>
    answerButton(
      () => mark(game, [{ row, col, face: changed(cell.face, { order }) }]),
      pictured(changed(cell.face, { character }), name),
    );
  return {
    title: terrain === "forest" ? t("Who was in this forest first?") : t("Who was at this pond first?"),
    hint: terrain === "forest" ? t("A hunter who came first protects it.") : t("A warden who came first protects it."),
    cell,
    picture: closeUp(photoUrl(game.photo), cell),
    body: answers([
      option("first", guard, t("this {guard}", { guard: NOUNS[guard] })),
      option("later", raider, t("the {raider}", { raider: NOUNS[raider] })),
    ]),
  };
}
