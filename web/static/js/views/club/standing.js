// What a podium says of how its result stands, and the means to confirm it or take it elsewhere.

import { bgStatsUrl } from "../../lib/bg-stats.js";
import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { withSign } from "../../lib/nouns.js";
import { amend, go } from "../../store/navigation.js";
import { confirmResult, fileDateOf, setDate, unlock } from "../../store/standing.js";
import { state } from "../../store/state.js";
import { button, confirmation, icon, keeping } from "../parts.js";

export const confirmedTag = () => h("span.confirmed", icon("lock"), h("span", t("Confirmed")));

/** @param {Adjustment} adjustment */
export const adjustmentLine = ({ points, reason }) => h("p.adjustment", h("b", withSign(points)), h("bdi", reason));

/** @param {Game} game */
export function marksOfStanding({ confirmed, changes }) {
  const changed = tn("{n} change since it was final", "{n} changes since it was final", changes);
  return h(
    "div.stack.standing",
    confirmed && confirmedTag(),
    changes > 0 && button("quiet", () => go("history"), changed),
  );
}

/** @param {Game} game */
export function standingOf(game) {
  const [{ confirmed, result, photo }, taken] = [game, fileDateOf(game)];
  const logging = { href: bgStatsUrl(game), target: "_blank", rel: "noreferrer" };
  return [
    taken &&
      !confirmed &&
      button(
        "plain",
        () => setDate(game, taken),
        icon("clock"),
        t("Date it as its photo: {date}", { date: dated(taken) }),
      ),
    result.final && confirming(game),
    h(
      "div.links",
      !confirmed && button("quiet", () => go("details"), t("Note or penalty")),
      button("quiet", () => go("history"), t("History")),
      result.final && !photo.sample && h("a.quiet", logging, t("Log in BG Stats")),
    ),
  ];
}

/** @param {Game} game */
function confirming(game) {
  if (game.confirmed) {
    const elsewhere = h("p.hint.centred", t("Only the computer can unlock this result."));
    return state.pulse.computer ? button("plain", () => unlock(game), icon("lock"), t("Unlock")) : elsewhere;
  }
  if (state.place.confirming !== "result") {
    return button("plain", () => amend({ confirming: "result" }), icon("lock"), t("Confirm the result"));
  }
  const lock = { label: t("Confirm"), run: () => confirmResult(game) };
  const question = t("Lock this result? Only the computer can unlock it.");
  return h("div.card", confirmation(question, keeping(t("Not now")), lock, "primary"));
}
