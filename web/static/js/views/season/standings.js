// The season's table, with a row for each player. Its roles are spelt out, since a phone lays it out as a grid.

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/i18n.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { button } from "../parts.js";

const FIRST_ROWS = 10; // or a club's table would bury the plot
const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Standing[]} players */
export function standingsTable(players) {
  const titles = [t("Player"), t("Games"), t("Wins"), t("Average"), t("Best enclosure")];
  const head = h(
    "tr",
    { role: "row" },
    titles.map((title) => h("th", { role: "columnheader" }, title)),
  );
  const all = state.place.everyone || players.length <= FIRST_ROWS + 2;
  const rows = (all ? players : players.slice(0, FIRST_ROWS)).map(row);
  return [
    h("table.standings", { role: "table", "aria-label": t("Standings") }, h("thead", head), h("tbody", rows)),
    !all && button("plain.wide", () => amend({ everyone: true }), t("Show all {n} players", { n: players.length })),
  ];
}

/** @param {Standing} player */
function row({ rank, name, games, wins, average, best }) {
  const figures = [games, h("b", wins), tenths.format(average).replace("-", "−"), best];
  return h(
    "tr",
    { role: "row", class: rank === 1 && wins > 0 && "leader" },
    h("th", { role: "rowheader" }, h("span", h("small", rank), " ", h("bdi", name))),
    figures.map((figure) => h("td", { role: "cell" }, figure)),
  );
}
