// A game: the table on one side, and one panel on the other. To add a panel, add it to PANELS and open it with go().

import { board } from "../board/board.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { gridPanel } from "../panels/grid.js";
import { resultPanel } from "../panels/result.js";
import { seatingPanel } from "../panels/seating.js";
import { correctingPanel, tilePanel } from "../panels/tile.js";
import { verdictPanel } from "../panels/verdict.js";
import { state } from "../state.js";

// Each gives its `panel`, and either the `marks` that it wants on the board or a `picture` in the board's place.
const PANELS = { seating: seatingPanel, verdict: verdictPanel, tile: tilePanel, correcting: correctingPanel, grid: gridPanel };

function openPanel(game) {
  if (!game.scan) return gridPanel(game);
  return PANELS[state.place.name]?.(game) ?? (game.seating.confirmed ? resultPanel(game) : seatingPanel(game));
}

export function gameScreen(game) {
  const { panel, marks = {}, picture } = openPanel(game);
  return h(
    "main.game",
    { key: "game", class: `at-${picture ? "grid" : state.place.name}` },
    h(
      "section.board",
      { class: state.drawing && !picture && "drawn", "aria-label": t("The table") },
      picture ?? board(game, marks),
      game.photo.sample && h("p.sample-note", {}, t("Rendered sample")),
    ),
    h("div.panel", { key: state.place.name }, panel),
  );
}
