// The same people play again, by the same rules. Colours are dealt afresh, so only they are asked.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { COLOURS, flockName } from "../../lib/nouns.js";
import { confirmDeal, deal, dealBox, dealOf, peopleIn } from "../../store/flocks.js";
import { go } from "../../store/navigation.js";
import { button, choice, figure, group, heading, icon } from "../parts.js";
import { rulesOf } from "./house-rules.js";
import { holder, mooBox } from "./seating.js";

/** @param {Game} game */
export function rematchCard({ party }) {
  const { hands, box, whole } = dealOf(party);
  const people = peopleIn(party).map(({ key, name }, n) => ({ key, name: name ?? t("Player {n}", { n: n + 1 }) }));
  const rows = people.map(({ key, name }) => {
    const colours = COLOURS.map((colour) => {
      const look = [figure(colour), h("span.unseen", flockName(colour))];
      return choice(`pick.${colour}`, hands[key].includes(colour), () => deal(party, key, colour), look);
    });
    return h("div.hand", h("b", name), group("picks", name, colours));
  });
  const holders = people.map(({ key, name }) =>
    holder(box === key, () => dealBox(box === key ? null : key), null, name),
  );
  const rules = rulesOf(party);
  return h(
    "section.card.rematch",
    heading("rematch", party.paired ? t("Who had which two colours?") : t("Who had which colour?")),
    rows,
    mooBox(holders),
    rules && h("p.hint", t("As last time: {rules}", { rules })),
    button("primary.wide", whole && (() => confirmDeal(party)), t("Done"), icon("next")),
    button("quiet", () => go("seating"), t("Other players or rules")),
  );
}
