// @ts-check
// What is wrong with the photo or the table, and what can be done about it.

import { dismiss } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { showBox } from "../box/actions.js";
import { entry } from "../box/parts.js";
import { h } from "../dom.js";
import { capital, t, tn } from "../i18n.js";
import { button, closeUp, drawing, folded, icon } from "../parts.js";
import { go } from "../state.js";
import { openAdding } from "./adding.js";
import { suspects } from "./misplaced.js";
import { keptInSight } from "./reminder.js";
import { openTile } from "./tile.js";

/** The serious ones go before whatever is asked, and the others after the podium. @param {Game} game */
export function warningsOf(game) {
  /** @type {Warning[]} */
  const all = game.scan.warnings;
  const [serious, mild] = [true, false].map((wanted) => all.filter((warning) => warning.serious === wanted));
  const cards = (/** @type {Warning[]} */ some) => some.map((warning) => warningCard(game, warning));
  const clashes = all.flatMap((warning) => warning.seams);
  const changed = all.find(({ kind }) => kind === "changed")?.cells;
  return {
    serious: serious.length > 0 ? keptInSight(serious, cards(serious)) : [null, null],
    mild: mild.length > 0 && h("div.stack", cards(mild)),
    marks: { flagged: serious.flatMap((warning) => (warning.seams.length ? [] : warning.cells)), clashes, changed },
  };
}

/** @param {Game} game @param {Warning} warning */
export function warningCard(game, warning) {
  const { kind, texts, serious, retake, add, tiles: ids } = warning;
  const tiles = ids.map((id) => cellOf(game, id));
  const taught = kind === "recognised";
  const asking = serious && kind === "misplaced";
  const checked = asking ? tn("It really lies so", "They really lie so", texts.length) : t("I checked the table");
  const checks = tiles.map((tile, n) =>
    button("plain", () => openTile(tile), tiles[1] ? t("Tile {n}", { n: n + 1 }) : t("Check this tile")),
  );
  const remedies = [
    kind === "unfamiliar" && button("plain", showBox, icon("box"), t("Teach my box")),
    add && button("plain", () => openAdding(kind), icon("picture"), t("Add a photo of this part")),
    retake && button("plain", () => go("retake"), icon("camera"), t("Retake")),
    ...(taught || asking ? [] : checks),
    serious && button("plain", () => dismiss(game, warning), checked),
  ].filter(Boolean);
  return h(
    "div.warning",
    { class: serious && "serious" },
    texts.map((text) => h("p", icon(taught ? "box" : "warning"), text)),
    asking && suspects(game, warning),
    remedies.length > 0 && h("div.chips", remedies),
    taught && recognitions(game, tiles),
  );
}

export function boxTrouble() {
  const text = t("This game is saved, but the tiles that you taught cannot be used or added to.");
  const why = h("div.chips", button("plain", showBox, t("See why")));
  return h("div.warning", h("p", icon("warning"), text), why);
}

/** @param {Game} game @param {Cell[]} tiles */
function recognitions(game, tiles) {
  const entries = tiles.map((tile) => {
    const picture = closeUp(game, tile);
    return entry({ picture, meaning: drawing(tile.face), label: capital(tile.label), onclick: () => openTile(tile) });
  });
  return folded(tn("See this tile", "See these {n} tiles", tiles.length), h("ul.entries", entries));
}
