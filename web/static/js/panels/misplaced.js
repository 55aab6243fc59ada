// @ts-check
// Sides that clash. Either a tile was misread, which is worth teaching, or it really lies so, which is not.

import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, closeUp, drawing, folded } from "../parts.js";
import { openTile } from "./tile.js";

const MOST_IN_VIEW = 3;
const BARS = { N: "M4,4H96", E: "M96,4V96", S: "M4,96H96", W: "M4,4V96" }; // on a tile of 100 by 100

/** Each suspect beside its reading, since either of two tiles may be the one. @param {Game} game @param {Warning} warning */
export function suspects(game, { clashes }) {
  const rows = clashes.map(({ id, sides }) => {
    const cell = cellOf(game, id);
    const d = sides.map((side) => BARS[side]).join("");
    const bars = () => h("svg.bars", { viewBox: "0 0 100 100", "aria-hidden": true }, h("path", { d }));
    return h(
      "li.tile-line.suspect",
      h("div.photographed", closeUp(game, cell), bars()),
      h("div", drawing(cell.face, cell.label), bars()),
      button("plain", () => openTile(cell, { misread: true }), t("It was misread")),
    );
  });
  const more = rows.splice(MOST_IN_VIEW);
  return [
    h("h3", t("Misread, or does it really lie so?")),
    h("ul.stack", rows),
    more.length > 0 && folded(tn("{n} more tile", "{n} more tiles", more.length), h("ul.stack", more)),
  ];
}
