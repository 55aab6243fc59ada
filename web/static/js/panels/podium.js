// @ts-check
// The podium, and each player's sum. A sum opens the enclosure that it counts.

import { cellAt } from "../board/layout.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { coloursOf, flockName, playerName, signed } from "../nouns.js";
import { flock, heading, icon, list } from "../parts.js";
import { shareButton } from "./exports.js";
import { openVerdict } from "./verdict.js";

export const provisionalTag = () => h("span.provisional", t("Provisional"));

/** @param {Game} game @param {boolean} leading whether nothing is asked above it, so that it takes the focus */
export function podium(game, leading) {
  const { final, decided, headline, tie_break, rulings, places } = game.result;
  const title = leading ? heading("result", headline) : h("h2", headline);
  const sums = places.map((place) => [sum(game, place), place.regrets.map((each) => regret(game, place, each))]);
  const steps = places.map(({ player, total, rank }) => {
    const label = [h("b", signed(total)), h("span", playerName(game, player))];
    const block = h(`div.block.${coloursOf(player)[0]}`, label);
    return h(`div.step.rank-${rank}`, decided && rank === 1 && icon("crown"), flock(player), block);
  });
  return h(
    "section.card.result",
    { class: final && "final" },
    h("div.heading", { "aria-live": "polite" }, title, !final && provisionalTag()),
    // The winner stands between the second and the third.
    h("div.podium", { "aria-hidden": true }, steps[2] ? [steps[1], steps[0], steps.slice(2)] : steps),
    tie_break && h("p.hint", tie_break),
    list("ol.sums", sums),
    rulings.map((text) => h("p.hint", text)),
    shareButton(game),
  );
}

/** @param {Game} game @param {Place} place */
function sum(game, { player, total, sum: terms, opens }) {
  const name = playerName(game, player);
  const who = h("span", h("b", name), name !== flockName(player) && h("small", ` · ${flockName(player)}`));
  return h(
    "button.sum",
    { disabled: !opens, onclick: () => openVerdict(cellAt(game, opens[0], opens[1]), opens[2]) },
    flock(player),
    h("span.terms", who, h("small", terms)),
    h("b.total", `= ${signed(total)}`),
    icon("next"),
  );
}

/** @param {Game} game @param {Place} place @param {Regret} field */
function regret(game, { player }, { colour, text, opens }) {
  const onclick = () => openVerdict(cellAt(game, opens[0], opens[1]), opens[2]);
  const whose = coloursOf(player).length > 1 ? flock(colour) : null;
  return h("button.regret", { onclick, "aria-description": flockName(colour) }, whose, h("span", text), icon("next"));
}

/** The totals in one line, to follow while the seating changes. @param {Game} game */
export function tally(game) {
  const entries = Object.entries(game.scan.totals).map(([player, total]) =>
    h("li", flock(player), h("span.unseen", playerName(game, player)), h("b", signed(total))),
  );
  return h("ul.tally", { "aria-label": t("Totals"), "aria-live": "polite" }, entries);
}
