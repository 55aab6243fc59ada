// What has become of a game since it first turned final.

import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { flockName, signed } from "../../lib/nouns.js";
import { state } from "../../store/state.js";
import { flock, icon, list, provisionalTag, sheet } from "../parts.js";

export function historyScreen() {
  const { reply, stale, failure } = state.resources.history;
  const events = stale ? null : reply.events;
  const empty =
    events?.length === 0 &&
    h(
      "p",
      state.game.result.final
        ? t("Nothing has changed since this game was first final.")
        : t("The history begins once the result is final."),
    );
  return sheet("sheet", t("History"), !events && h("p", failure), empty, list("ol.events", events?.map(entry) ?? []));
}

/** @param {PastEvent} event */
function entry({ at, device, what, before, after }) {
  const moved = before && JSON.stringify([before.final, before.seats]) !== JSON.stringify([after.final, after.seats]);
  return [
    h("b", capital(what)),
    h("p.hint", [dated(at), device].filter(Boolean).join(" · ")),
    before && before.played !== after.played && h("p", `${dated(before.played)} → ${dated(after.played)}`),
    moved && totals(t("Before:"), before),
    totals(moved && t("After:"), after),
  ];
}

/** @param {string | false} label @param {Outcome} outcome */
function totals(label, { final, seats }) {
  const scores = seats.map(({ player, name, total, won }) =>
    h(
      "span",
      flock(player),
      h("bdi", name ?? flockName(player)),
      h("b", signed(total)),
      won && [icon("crown"), h("span.unseen", t("Win"))],
    ),
  );
  return h("p.tally", label && h("span.hint", label), scores, !final && provisionalTag());
}
