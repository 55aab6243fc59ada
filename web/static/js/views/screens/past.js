// Past games, the newest first: to reopen, and so export, or to delete.

import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { playerName, signed } from "../../lib/nouns.js";
import { deleteGame, restoreGame, showGame } from "../../store/games.js";
import { amend, open } from "../../store/navigation.js";
import { LISTED } from "../../store/resources.js";
import { state } from "../../store/state.js";
import { button, closableHeading, confirmation, figure, flock, icon, iconButton, provisionalTag } from "../parts.js";

export function pastScreen() {
  const { reply, failure } = state.resources.past;
  const { games, more, deleted } = reply ?? {};
  /** @type {(place: string, picture: string, label: string) => View} */
  const link = (place, picture, label) => button("plain", () => open(place), icon(picture), label);
  const showMore = () => amend({ count: games.length + LISTED.past });
  return h(
    "main.sheet.broad",
    closableHeading("past", t("Past games")),
    h("div.pair", link("season", "crown", t("Season")), link("players", "players", t("Players"))),
    !games && failure && h("p", { role: "status" }, failure),
    games?.length === 0 &&
      h("div.card.empty", figure("black"), h("p", t("No games yet. Each one that you score is kept here."))),
    h("ul.stack", games?.map(entry)),
    more && button("plain.wide", showMore, t("Show older games")),
    deleted && button("plain.wide", () => restoreGame(deleted), icon("undo"), t("Bring back the last deleted game")),
  );
}

/** @param {Listed} game */
function entry(game) {
  const { id } = game;
  if (state.place.confirming === id) {
    const keep = { label: t("Keep it"), run: () => amend({ confirming: null }) };
    const lose = { label: t("Delete"), run: () => deleteGame(id) };
    return h("li.card", { key: `deleting ${id}` }, confirmation(t("Delete this game and its photo?"), keep, lose));
  }
  const remove = iconButton("bin", t("Delete"), () => amend({ confirming: id }));
  return h("li.card.past", { key: id }, game.text ? h("p", game.text) : summary(game), remove);
}

/** @param {Listed} game */
function summary({ id, thumbnail, headline, created, totals, final, seating }) {
  const scores = seating.setup.players.map((player) =>
    h("span", flock(player), h("bdi", playerName(seating, player)), totals && h("b", signed(totals[player]))),
  );
  const when = h("span.hint", dated(created), " ", totals && !final && provisionalTag());
  return h(
    "button.summary",
    { onclick: () => showGame(id) },
    h("img.thumbnail", { src: thumbnail, alt: "", loading: "lazy" }),
    h("span.terms", h("span.title", headline), when, seating.confirmed && h("span.tally", scores)),
  );
}
