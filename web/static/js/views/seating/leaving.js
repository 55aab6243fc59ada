// The order in which the players stopped.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { coloursOf, playerName } from "../../lib/nouns.js";
import { go } from "../../store/navigation.js";
import { setOrder, shownSeating } from "../../store/seating.js";
import { button, flock, group, heading, icon } from "../parts.js";

export function leavingCard() {
  const seating = shownSeating();
  const { players, left } = seating.setup;
  const whole = left.length === players.length;
  const titles = [t("Who stopped first?"), t("Who stopped second?"), t("Who stopped third?"), t("Who stopped last?")];
  const title = !whole
    ? titles[left.length]
    : seating.ordered
      ? t("That is everyone!")
      : t("Is this the order of leaving?");
  const leavers = players.map((player) => {
    const place = [t("1st"), t("2nd"), t("3rd"), t("4th")][left.indexOf(player)];
    const props = {
      "aria-pressed": Boolean(place),
      disabled: Boolean(place),
      onclick: () => setOrder([...left, player], false),
    };
    const name = h("span.name", playerName(seating, player));
    return h(`button.pick.${coloursOf(player)[0]}`, props, flock(player), name, place && h("span.badge", place));
  });
  const finish = !seating.ordered && (() => setOrder(left, true));
  return h(
    "section.card.leaving",
    h("div", { "aria-live": "polite" }, heading("leaving", title)),
    group("picks", t("Order of leaving"), leavers),
    whole
      ? button("primary.wide", finish, t("Done"), icon("next"))
      : button("plain.wide", finish, left.length ? t("Nobody else stopped early") : t("Nobody stopped early")),
    h(
      "div.links",
      button("quiet", () => go("seating"), t("Players")),
      button("quiet", left.length > 0 && (() => setOrder([], false)), t("Start again")),
    ),
  );
}
