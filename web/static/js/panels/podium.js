// The podium, and each player's sum. A sum opens the enclosure that it counts.

import { cellAt } from "../board/layout.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { coloursOf, flockName, playerName } from "../nouns.js";
import { flock, heading, icon } from "../parts.js";
import { headline, isFinal, signed, spelledSum, standings, tieBreak } from "../standings.js";
import { openVerdict } from "./verdict.js";

export const provisionalTag = () => h("span.provisional", {}, t("Provisional"));

/** `leading` is true when nothing is asked above it, so that it takes the focus. */
export function podium(game, leading) {
  const places = standings(game);
  const final = isFinal(game);
  // The winner stands between the second and the third.
  const steps = places.length > 2 ? [places[1], places[0], ...places.slice(2)] : places;
  return h(
    "section.card.result",
    { class: final && "final" },
    h(
      "div.heading",
      { "aria-live": "polite" },
      leading ? heading("result", headline(game)) : h("h2", {}, headline(game)),
      !final && provisionalTag(),
    ),
    h(
      "div.podium",
      { "aria-hidden": true },
      steps.map((place) => step(game, place, final)),
    ),
    tieBreak(game) && h("p.hint", {}, tieBreak(game)),
    h(
      "ol.sums",
      {},
      places.map((place) => h("li", {}, sum(game, place))),
    ),
  );
}

function step(game, { player, total, rank }, final) {
  return h(
    `div.step.rank-${rank}`,
    {},
    final && rank === 1 && icon("crown"),
    flock(player),
    h(`div.block.${coloursOf(player)[0]}`, {}, h("b", {}, signed(total)), h("span", {}, playerName(game, player))),
  );
}

function sum(game, { player, total }) {
  const name = playerName(game, player);
  // With none that counts, the largest is the one that its player will ask about.
  const [shown] = game.scan.enclosures
    .filter((verdict) => coloursOf(player).includes(verdict.colour))
    .sort((a, b) => b.best - a.best || b.sheep - a.sheep);
  const [row, col, side] = shown?.sides[0] ?? [];
  return h(
    "button.sum",
    { type: "button", disabled: !shown, onclick: () => openVerdict(cellAt(game, row, col), side) },
    flock(player),
    h(
      "span.terms",
      {},
      h("span", {}, h("b", {}, name), name !== flockName(player) && h("small", {}, ` · ${flockName(player)}`)),
      h("small", {}, spelledSum(game, player)),
    ),
    h("b.total", {}, `= ${signed(total)}`),
    icon("next"),
  );
}

/** The totals in one line, to follow while the seating changes. */
export function tally(game) {
  const entry = (player) =>
    h(
      "li",
      {},
      flock(player),
      h("span.unseen", {}, playerName(game, player)),
      h("b", {}, signed(game.scan.totals[player])),
    );
  return h("ul.tally", { "aria-label": t("Totals"), "aria-live": "polite" }, game.seating.setup.players.map(entry));
}
