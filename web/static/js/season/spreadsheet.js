// @ts-check
// The season as CSV. The browser writes it, since only it knows the viewer's dates.

import { h } from "../dom.js";
import { oneAtATime } from "../errands.js";
import { language, t } from "../i18n.js";
import { flockName } from "../nouns.js";
import { button, choice, group, icon } from "../parts.js";
import { fileName, localParts, once, save } from "../saving.js";
import { amend, notify, state } from "../state.js";
import { asText, csvOf } from "./csv.js";

/** @returns {import("./csv.js").Dialect} */
const dialect = () => state.place.dialect ?? language;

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

/** A provisional game has no winner, so that adding up the column gives the season's wins. @param {string} query */
const saveGames = (query) =>
  oneAtATime(async (call) => {
    /** @type {{games: (SeasonGame & {seats: SeasonSeat[]})[]}} */
    const answer = await call("GET", `season/games?${query}`);
    const rows = answer.games.flatMap(({ created, status, seats }, index) => {
      const [{ date, time }, final] = [localParts(created), status === "final"];
      const game = [index + 1, date, time, final ? t("Final") : t("Provisional")];
      return seats.map(({ name, player, total, won, best }) => [
        ...game,
        asText(name ?? ""),
        flockName(player),
        total,
        final ? Number(won) : "",
        best,
      ]);
    });
    const titles = [t("Game"), t("Date"), t("Time"), t("Result"), t("Player"), t("Flock"), t("Total"), t("Win")];
    saveRows(t("Games").toLowerCase(), [[...titles, t("Best enclosure")], ...rows]);
  });

/** @param {Season} season @param {string} query */
export function spreadsheetCard({ players }, query) {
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
      button(
        "plain",
        once(() => saveGames(query)),
        icon("download"),
        t("Every game"),
      ),
    ),
  );
}
