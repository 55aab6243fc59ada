// The wool, and the rulings on which players disagree. Each switch takes the other reading.

import { ruleUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { capital, t, words } from "../../lib/i18n.js";
import { goBack } from "../../store/navigation.js";
import { editSetup, shownSeating } from "../../store/seating.js";
import { state } from "../../store/state.js";
import { button, list, sheet, toggle } from "../parts.js";

/** Those that are not the default ones, in words. @param {{waterproof?: boolean, rulings: Setup["rulings"]}} rules */
export function rulesOf({ waterproof, rulings }) {
  const readings = Object.entries(words.rulings).flatMap(([name, text]) => (rulings[name] ? [capital(text)] : []));
  return [...(waterproof ? [t("Waterproof wool")] : []), ...readings].join(" · ");
}

export function houseRulesScreen() {
  const { rulings, waterproof } = shownSeating().setup;
  const wool = [
    h("img", { src: ruleUrl("waterproof"), alt: "" }),
    toggle(waterproof, () => editSetup({ waterproof: !waterproof }), t("Waterproof wool")),
  ];
  const rules = Object.entries(words.rulings).map(([name, text]) => {
    const matters = state.game.scan.disputed.includes(name) && h("small.matters", t("This changes the result."));
    const flip = () => editSetup({ rulings: { [name]: !rulings[name] } });
    return [h("img", { src: ruleUrl(name), alt: "" }), toggle(rulings[name], flip, capital(text), matters)];
  });
  const why = h("p.hint", t("The rules leave these open. Turn on those that you play."));
  return sheet(
    "sheet.broad",
    t("House rules"),
    why,
    list("ul.rules", [wool, ...rules]),
    button("primary.wide", goBack, t("OK")),
  );
}
