// The season's span, in this device's own days.

import { localParts } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { choice, group } from "../parts.js";

/** @returns {Dates} */
const chosenDates = () => state.place.dates ?? { first: "", last: "" };

export function datesCard() {
  const [dates, today] = [chosenDates(), localParts(new Date()).date];
  const presets = [
    [t("All games"), ""],
    [t("This year"), `${today.slice(0, 4)}-01-01`],
    [t("This month"), `${today.slice(0, 7)}-01`],
    [t("Today"), today],
  ];
  // On the first of a month, two of them are the same span.
  const fitting = presets.filter(([, first]) => dates.first === first && !dates.last).map(([label]) => label);
  const chosen = fitting.includes(state.place.preset) ? state.place.preset : fitting[0];
  const chips = presets.map(([preset, first]) =>
    choice("chip", preset === chosen, () => amend({ dates: { first, last: "" }, preset }), preset),
  );
  /** @param {keyof Dates} end @param {string} label */
  function field(end, label) {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => amend({ dates: { ...chosenDates(), [end]: target.value } });
    return h(
      "label",
      h("span.hint", label),
      h("input", { type: "date", max: "9999-12-31", value: dates[end], oninput }),
    );
  }
  return h(
    "section.card.dates",
    group("chips", t("Dates"), chips),
    h("div.pair", field("first", t("First day")), field("last", t("Last day"))),
  );
}
