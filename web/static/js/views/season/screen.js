// The season: what the games of a span of dates add up to.

import { dayOf, hourOf } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { listed, t, tn } from "../../lib/i18n.js";
import { showGame } from "../../store/games.js";
import { amend } from "../../store/navigation.js";
import { seasonSpan } from "../../store/resources.js";
import { state } from "../../store/state.js";
import { button, closableHeading, figure, icon, list, provisionalTag } from "../parts.js";
import { datesCard } from "./dates.js";
import { plotCard } from "./plot.js";
import { recordCard } from "./record.js";
import { spreadsheetCard } from "./spreadsheet.js";
import { standingsTable } from "./standings.js";

const FIRST_LISTED = 4;
const MORE_LISTED = 20;

export function seasonScreen() {
  return h("main.sheet.season", closableHeading("season", t("Season")), datesCard(), results());
}

function results() {
  const query = seasonSpan();
  if (query === null) return message(t("The last day comes before the first."));
  const { reply: season, stale, failure } = state.resources.season;
  if (failure && (stale || !state.offline)) return message(failure);
  if (!season) return counting();
  const { counted, players, left_out, notes, record } = season;
  const empty = query
    ? t("No final game in these dates.")
    : t("No final game yet. Each one that you score counts here.");
  const standings = h(
    "section.card",
    { key: "standings" },
    h("h3.title", { "aria-live": "polite" }, tn("{n} game counted", "{n} games counted", counted)),
    left_out.length > 0 &&
      h("p.hint", tn("{n} more is not counted: see below.", "{n} more are not counted: see below.", left_out.length)),
    players.length > 0 && standingsTable(players),
    list("ul.notes.hint", notes),
  );
  // The figures of other dates keep their places until the new ones come, so that the page does not jump.
  return h(
    "div.results",
    { "aria-busy": stale, inert: stale },
    h("div.stack", counted ? standings : message(empty, notes), plotCard(season)),
    h(
      "div.stack",
      record && recordCard(record),
      left_out.length > 0 && leftOutCard(left_out),
      counted + left_out.length > 0 && spreadsheetCard(season),
    ),
  );
}

/** @param {string} text @param {string[]} notes */
function message(text, notes = []) {
  const lines = notes.map((note) => h("p.hint", note));
  return h("div.card.empty", { key: "message" }, figure("black"), h("p", { role: "status" }, text), lines);
}

function counting() {
  const label = t("Counting the games…");
  return h(
    "div.card.empty",
    { key: "counting" },
    h("p", { role: "status" }, label),
    h("progress", { "aria-label": label }),
  );
}

/** @param {Uncounted[]} games */
function leftOutCard(games) {
  const shown = state.place.count ?? FIRST_LISTED;
  const more = () => amend({ count: shown + MORE_LISTED });
  return h(
    "section.card.uncounted",
    h("h3.title", t("Not counted")),
    games.some(({ status }) => status === "provisional") &&
      h("p.hint", t("Open a provisional game and settle what it asks: then it counts.")),
    list("ul.sums", games.slice(0, shown).map(leftOut)),
    games.length > shown && button("plain.wide", more, t("Show older games")),
  );
}

/** @param {Uncounted} game */
function leftOut({ id, created, status, names }) {
  const reasons = { damaged: t("This game is damaged"), "no-tiles": t("No tiles were found") };
  const why = status === "damaged" || status === "no-tiles" ? reasons[status] : listed(names);
  const what = h("span.terms", h("b", dayOf(created)), h("small", [hourOf(created), why].filter(Boolean).join(" · ")));
  const open = status !== "damaged" && (() => showGame(id));
  return button("sum", open, what, status === "provisional" && provisionalTag(), icon("next"));
}
