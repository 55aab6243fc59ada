// Past games, the newest first: to reopen, and so export, or to delete.

import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { playerName, signed } from "../../lib/nouns.js";
import { addByHand } from "../../store/by-hand.js";
import { deleteGame, showGame } from "../../store/games.js";
import { amend, open } from "../../store/navigation.js";
import { LISTED } from "../../store/resources.js";
import { state } from "../../store/state.js";
import { confirmedTag } from "../club/standing.js";
import {
  button,
  closableHeading,
  confirmation,
  figure,
  flock,
  icon,
  iconButton,
  keeping,
  provisionalTag,
} from "../parts.js";

export function pastScreen() {
  const { reply, failure } = state.resources.past;
  const { games, more } = reply ?? {};
  /** @type {(place: string, picture: string, label: string) => View} */
  const link = (place, picture, label) => button("plain", () => open(place), icon(picture), label);
  const showMore = () => amend({ count: games.length + LISTED.past });
  return h(
    "main.sheet.broad",
    closableHeading("past", t("Past games")),
    h("div.pair", link("season", "crown", t("Season")), link("players", "players", t("Players"))),
    h(
      "div.links.club-links",
      button("quiet", addByHand, t("Add a game by hand")),
      button("quiet", () => open("trash"), t("Trash")),
      state.pulse.computer && button("quiet", () => open("backups"), t("Backups")),
    ),
    !games && failure && h("p", { role: "status" }, failure),
    games?.length === 0 &&
      h("div.card.empty", figure("black"), h("p", t("No games yet. Each one that you score is kept here."))),
    h("ul.stack", games?.map(entry)),
    more && button("plain.wide", showMore, t("Show older games")),
  );
}

/** @param {Listed} game */
function entry(game) {
  const { id } = game;
  if (state.place.confirming === id) {
    const lose = { label: t("Delete"), run: () => deleteGame(id) };
    return h(
      "li.card",
      { key: `deleting ${id}` },
      confirmation(t("Put this game in the trash?"), keeping(t("Keep it")), lose),
    );
  }
  const remove = game.confirmed ? confirmedTag() : iconButton("bin", t("Delete"), () => amend({ confirming: id }));
  return h("li.card.past", { key: id }, game.text ? h("p", game.text) : summary(game), remove);
}

/** @param {Listed} game */
function summary(game) {
  return h(
    "button.summary",
    { onclick: () => showGame(game.id) },
    h("img.thumbnail", { src: game.thumbnail, alt: "", loading: "lazy" }),
    termsOf(game),
  );
}

/** @param {Listed} game */
export function termsOf({ headline, created, totals, final, seating }) {
  const scores = seating.setup.players.map((player) =>
    h("span", flock(player), h("bdi", playerName(seating, player)), totals && h("b", signed(totals[player]))),
  );
  const when = h("span.hint", dated(created), " ", totals && !final && provisionalTag());
  return h("span.terms", h("span.title", headline), when, seating.confirmed && h("span.tally", scores));
}
