// What is wrong with the photo or the table, and what can be done about it.

import { h } from "../../lib/dom.js";
import { capital, t, tn } from "../../lib/i18n.js";
import { cellOf } from "../../lib/layout.js";
import { openTile } from "../../store/editor.js";
import { go } from "../../store/navigation.js";
import { firstWarning, putOff, seriousWarnings } from "../../store/steps.js";
import { dismiss } from "../../store/table.js";
import { entry } from "../box/parts.js";
import { button, closeUp, drawing, folded, heading, icon } from "../parts.js";

const MAX_IN_VIEW = 3;
const MISREAD = t("Misread, or does it really lie so?");
const BARS = { N: "M4,4H96", E: "M96,4V96", S: "M4,96H96", W: "M4,4V96" }; // on a tile of 100 by 100

/** @param {WarningCard[]} warnings @returns {Marks} */
export const warningMarks = (warnings) => ({
  flagged: warnings.flatMap(({ serious, seams, cells }) => (serious && !seams.length ? cells : [])),
  clashes: warnings.flatMap(({ seams }) => seams),
  changed: warnings.find(({ kind }) => kind === "changed")?.cells,
});

/** The one serious warning that stands between the players and the winner. @param {Game} game @returns {Panel} */
export function warningPanel(game) {
  const warning = firstWarning() ?? seriousWarnings()[0];
  const title = warning.retake ? t("A better photo?") : t("Look at the real table");
  const canWait = firstWarning() && (!game.seating.ordered || game.scan.questions.length > 0);
  const links = h(
    "div.links",
    button("quiet", () => go("correcting"), t("Correct a tile")),
    canWait
      ? button("quiet", () => putOff(warning), t("Ask me later"))
      : button("quiet", () => go("table"), t("The table")),
  );
  const isClash = warning.kind === "misplaced";
  const card = warningCard(game, warning, !isClash);
  const panel = h("section.card.stopping", heading(warning.about, isClash ? MISREAD : title), card, links);
  return { panel, marks: warningMarks([warning]) };
}

/** @param {Game} game @param {WarningCard} warning @param {boolean} worded false where its pictures say it all */
export function warningCard(game, warning, worded = true) {
  const { kind, texts, serious, retake, add } = warning;
  const tiles = warning.tiles.map((id) => cellOf(game, id));
  const [taught, asking] = [kind === "recognised", serious && kind === "misplaced"];
  const checked = asking ? tn("It really lies so", "They really lie so", texts.length) : t("I checked the table");
  const checks = tiles.map((tile, n) =>
    button("plain", () => openTile(tile), tiles[1] ? t("Tile {n}", { n: n + 1 }) : t("Check this tile")),
  );
  const remedies = [
    kind === "unfamiliar" && button("plain", () => go("box"), icon("box"), t("Teach my box")),
    add && button("plain", () => go("adding", { warning: kind }), icon("picture"), t("Add a photo of this part")),
    retake && button("plain", () => go("retake"), icon("camera"), t("Retake")),
    ...(taught || asking ? [] : checks),
    serious && button("plain", () => dismiss(game, warning, t("Warning set aside.")), checked),
  ].filter(Boolean);
  return h(
    "div.warning",
    { class: serious && "serious" },
    texts.map((text) => h(worded ? "p" : "p.unseen", icon(taught ? "box" : "warning"), text)),
    asking && worded && h("h3", MISREAD),
    remedies.length > 0 && h("div.chips", remedies),
    asking && suspects(game, warning),
    taught && recognitions(game, tiles),
  );
}

/** Either of two tiles that clash may have been misread, which is worth teaching. @param {Game} game @param {WarningCard} warning */
function suspects(game, { clashes }) {
  const rows = clashes.map(({ id, sides }) => {
    const cell = cellOf(game, id);
    const d = sides.map((side) => BARS[side]).join("");
    const bars = h("svg.bars", { viewBox: "0 0 100 100", "aria-hidden": true }, h("path", { d }));
    return h(
      "li.tile-line.suspect",
      h("div.photographed", closeUp(game, cell), bars),
      h("div", drawing(cell.face, cell.label), bars),
      button("plain", () => openTile(cell, { misread: true }), t("It was misread")),
    );
  });
  const more = rows.splice(MAX_IN_VIEW);
  return [
    h("ul.stack", rows),
    more.length > 0 && folded(tn("{n} more tile", "{n} more tiles", more.length), h("ul.stack", more)),
  ];
}

/** @param {Game} game @param {Cell[]} tiles */
function recognitions(game, tiles) {
  const entries = tiles.map((tile) => {
    const picture = closeUp(game, tile);
    return entry({ picture, meaning: drawing(tile.face), label: capital(tile.label), onclick: () => openTile(tile) });
  });
  return folded(tn("See this tile", "See these {n} tiles", tiles.length), h("ul.entries", entries));
}
