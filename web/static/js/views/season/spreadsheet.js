// The season as CSV. The browser writes it, since only it knows the viewer's dates.

import { asText, csvOf } from "../../lib/csv.js";
import { localParts } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { fileName, once, save } from "../../lib/files.js";
import { language, t } from "../../lib/i18n.js";
import { sum } from "../../lib/layout.js";
import { flockName } from "../../lib/nouns.js";
import { withSeasonGames } from "../../store/exports.js";
import { amend } from "../../store/navigation.js";
import { notify } from "../../store/notices.js";
import { state } from "../../store/state.js";
import { button, choice, group, icon } from "../parts.js";

const dialect = () => /** @type {import("../../lib/csv.js").Dialect} */ (state.place.dialect ?? language);

/** @param {string} name @param {(string | number)[][]} rows */
function saveRows(name, rows) {
  save(new File([csvOf(rows, dialect())], fileName(new Date(), `-${name}.csv`), { type: "text/csv" }));
  notify(t("File saved."));
}

/** @param {Standing[]} players */
function saveStandings(players) {
  const rows = players.map(({ rank, name, games, wins, average, best }) => [
    rank,
    asText(name),
    games,
    wins,
    Number(average.toFixed(2)),
    best,
  ]);
  const titles = [t("Rank"), t("Player"), t("Games"), t("Wins"), t("Average"), t("Best enclosure")];
  saveRows(t("Standings").toLowerCase(), [titles, ...rows]);
}

/** A provisional game has no winner, so that adding up the column gives the season's wins. @param {SeatedGame[]} games */
function saveGames(games) {
  const rows = games.flatMap(({ created, status, seats, note }, index) => {
    const [{ date, time }, final] = [localParts(created), status === "final"];
    const game = [index + 1, date, time, final ? t("Final") : t("Provisional")];
    return seats.map(({ name, player, total, won, best, adjustments }) => [
      ...game,
      asText(name ?? ""),
      flockName(player),
      total,
      final ? Number(won) : "",
      best,
      adjustments.length ? sum(adjustments.map(({ points }) => points)) : "",
      asText(adjustments.map(({ reason }) => reason).join(" · ")),
      asText(note),
    ]);
  });
  const titles = [t("Game"), t("Date"), t("Time"), t("Result"), t("Player"), t("Flock"), t("Total"), t("Win")];
  saveRows(t("Games").toLowerCase(), [
    [...titles, t("Best enclosure"), t("Adjustment"), t("Reason"), t("Note")],
    ...rows,
  ]);
}

/** @param {Season} season */
export function spreadsheetCard({ players }) {
  const languages = { fr: t("in French"), en: t("in English") };
  const segments = Object.entries(languages).map(([code, label]) =>
    choice("segment", code === dialect(), () => amend({ dialect: code }), label),
  );
  return h(
    "section.card.spreadsheet",
    h("h3.title", t("Export as CSV")),
    h("p.hint", t("For a spreadsheet that is set up")),
    group("segments", t("For a spreadsheet that is set up"), segments),
    h(
      "div.pair",
      button("plain", players.length > 0 && once(() => saveStandings(players)), icon("download"), t("Standings")),
      button("plain", () => withSeasonGames(saveGames), icon("download"), t("Every game")),
    ),
  );
}
