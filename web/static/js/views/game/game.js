// A game: the table on one side, and one panel on the other. store/steps.js chooses the panel.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { state } from "../../store/state.js";
import { board, stillPicture } from "../board/board.js";
import { jumpingSheep } from "../parts.js";
import { tablesStrip } from "../screens/tables.js";
import { leavingCard } from "../seating/leaving.js";
import { rematchCard } from "../seating/rematch.js";
import { seatingCard } from "../seating/seating.js";
import { addingPanel } from "./adding.js";
import { checkPanel } from "./check.js";
import { gridPanel, noTilesPanel } from "./grid.js";
import { layoutsPanel } from "./layouts.js";
import { podiumPanel } from "./podium.js";
import { correctingPanel, tilePanel } from "./tile.js";
import { tablePanel } from "./tools.js";
import { verdictPanel } from "./verdict.js";
import { warningPanel } from "./warnings.js";

/** @type {Record<string, (game: Game) => View>} A phone shows these without the table. */
const CARDS = {
  seating: seatingCard,
  rematch: rematchCard,
  leaving: leavingCard,
  counting: () => h("section.card.counting", jumpingSheep(), h("p.title", t("Counting the sheep…"))),
};

/** @type {Record<string, (game: Game) => Panel>} */
const PANELS = {
  podium: podiumPanel,
  table: tablePanel,
  warning: warningPanel,
  checking: checkPanel,
  verdict: verdictPanel,
  tile: tilePanel,
  correcting: correctingPanel,
  adding: addingPanel,
  grid: gridPanel,
  "no-tiles": noTilesPanel,
  layouts: layoutsPanel,
};

/** @param {string} step */
export function gameScreen(step) {
  const { game, drawing, arrival } = state;
  /** @type {Panel} */
  const {
    panel,
    marks = {},
    picture,
  } = PANELS[step]?.(game) ?? { panel: CARDS[step](game), picture: stillPicture(game) };
  const classes = [drawing && !picture && "drawn", arrival?.inPlace && "steady"].filter(Boolean).join(" ");
  const sample = game.photo.sample && h("span.sample-note", t("Rendered sample"));
  const look = { class: classes, "aria-label": t("The table") };
  const table = h("section.board", look, picture ?? board(game, marks), sample, tablesStrip());
  return h(`main.game.at-${step}`, { class: step in CARDS && "cards" }, table, h("div.panel", panel));
}
