// "What is this?", about sides that Moutons has never seen the like of.

import { tellTerrains } from "../actions.js";
import { cellAt } from "../board/layout.js";
import { h } from "../dom.js";
import { SIDES, TERRAINS } from "../faces.js";
import { capital, t } from "../i18n.js";
import { NOUNS, SIDE_NAMES } from "../nouns.js";
import { figure } from "../parts.js";
import { closeUpUrl, photoUrl } from "../server.js";
import { answerButton, answers, lookalikes } from "./parts.js";

// In a close-up of 60 by 60, the tile runs from 10 to 50.
const WEDGE = "M10,10H50L30,30z";

export function terrainQuestion(game, { values }) {
  const send = (told) =>
    tellTerrains(
      game,
      told.map(([[row, col, side], terrain]) => ({ row, col, side, terrain })),
    );
  const { open, again, settle, gallery } = lookalikes(values.sides, send);
  const picture = (edge) => sidePicture(game, edge);
  const terrain = ([letter, name]) =>
    answerButton(() => settle(letter), [figure(name), capital(NOUNS[name])], {
      class: name === values.guess && "guess",
    });
  const guessFirst = ([, a], [, b]) => (b === values.guess) - (a === values.guess);
  return {
    title: again ? t("And what you left out?") : t("What is this?"),
    hint:
      open.length > 1
        ? t("Look inside the triangles. Tap any that differs, to leave it out.")
        : t("Look inside the triangle."),
    cell: cellAt(game, ...open[0]),
    picture: open.length === 1 && h("div.close-up.side", {}, picture(open[0])),
    body: [open.length > 1 && gallery(picture), answers(Object.entries(TERRAINS).sort(guessFirst).map(terrain))],
  };
}

/** Each tile is turned so that the side is on top, where an odd one out is easy to see. */
function sidePicture(game, [row, col, name]) {
  const [{ corners }, side] = [cellAt(game, row, col), SIDES.indexOf(name)];
  const href = closeUpUrl(photoUrl(game.photo), [...corners.slice(side), ...corners.slice(0, side)]);
  const label = t("Row {row}, column {col}: {face}", { row: row + 1, col: col + 1, face: SIDE_NAMES[side] });
  return h(
    "svg.side-picture",
    { viewBox: "7 3 46 32", role: "img", "aria-label": label },
    h("image", { href, width: 60, height: 60 }),
    h("path.shade", { d: `M0,0H60V60H0z${WEDGE}` }),
    h("path.wedge", { d: WEDGE }),
  );
}
