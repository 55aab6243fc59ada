// A game's note, its adjustments, and when it was played.

import { forField } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t, words } from "../../lib/i18n.js";
import { playerName } from "../../lib/nouns.js";
import { shownSeating } from "../../store/seating.js";
import { draftDetails, saveDetails, setAdjustments } from "../../store/standing.js";
import { state } from "../../store/state.js";
import { button, choice, flock, group, icon, iconButton, labelled, list, sheet } from "../parts.js";
import { adjustmentLine } from "./standing.js";

/** @type {(name: keyof Details) => Handler} */
const typing =
  (name) =>
  ({ target }) =>
    draftDetails({ [name]: target.value });

/** @type {(value: string, oninput: Handler) => View} */
export const dateField = (value, oninput) =>
  labelled(t("When it was played"), h("input", { type: "datetime-local", value, oninput }));

export function detailsScreen() {
  const seating = shownSeating();
  const { note = seating.note, played = forField(state.game.created) } = state.place.details ?? {};
  return sheet(
    "sheet",
    t("Note or penalty"),
    labelled(t("Note"), h("textarea", { value: note, rows: 2, maxlength: words.limits.note, oninput: typing("note") })),
    h("h3", t("Adjust a player's points")),
    list(
      "ul.adjustments",
      seating.setup.adjustments.map((each) => existing(seating, each)),
    ),
    newAdjustment(seating),
    dateField(played, typing("played")),
    button("primary.wide", saveDetails, icon("check"), t("Save")),
  );
}

/** @param {Seating} seating @param {Adjustment} adjustment */
function existing(seating, adjustment) {
  const remove = () => setAdjustments(seating.setup.adjustments.filter((each) => each !== adjustment));
  return [
    h("b", playerName(seating, adjustment.player)),
    adjustmentLine(adjustment),
    iconButton("bin", t("Delete"), remove),
  ];
}

/** @param {Seating} seating */
function newAdjustment(seating) {
  const { player, sign = -1, points, reason } = state.place.details ?? {};
  const picks = seating.setup.players.map((each) =>
    choice(
      "pick",
      each === player,
      () => draftDetails({ player: each === player ? undefined : each }),
      flock(each),
      h("span.name", playerName(seating, each)),
    ),
  );
  const signs = [
    choice("segment", sign < 0, () => draftDetails({ sign: -1 }), t("Loses")),
    choice("segment", sign > 0, () => draftDetails({ sign: 1 }), t("Gains")),
  ];
  const size = { type: "number", inputmode: "numeric", min: 1, max: words.limits.points };
  return [
    group("picks", t("Whose points"), picks),
    h(
      "div.amount",
      group("segments", t("Adjustment"), signs),
      labelled(t("Points"), h("input", { ...size, value: points, oninput: typing("points") })),
    ),
    labelled(t("Reason"), h("input", { value: reason, maxlength: words.limits.reason, oninput: typing("reason") })),
  ];
}
