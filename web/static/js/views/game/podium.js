// The podium, and each player's sum. A sum opens the enclosure that it counts.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { cellAt } from "../../lib/layout.js";
import { coloursOf, flockName, playerName, signed } from "../../lib/nouns.js";
import { showGame } from "../../store/games.js";
import { amend } from "../../store/navigation.js";
import { showVerdict } from "../../store/steps.js";
import { adjustmentLine, marksOfStanding, standingOf } from "../club/standing.js";
import { button, flock, group, heading, icon, list, provisionalTag } from "../parts.js";
import { iconTip } from "../screens/home-screen.js";
import { shareButton } from "./exports.js";
import { toolsOf } from "./tools.js";
import { warningMarks } from "./warnings.js";

/** @param {Game} game @returns {Panel} */
export function podiumPanel(game) {
  const next = h(
    "div.pair",
    shareButton(game),
    button("primary", () => showGame(null), icon("plus"), t("New game")),
  );
  const marks = { scored: true, ...warningMarks(game.scan.warnings) };
  return { panel: [resultCard(game), next, iconTip(), standingOf(game), toolsOf(game)], marks };
}

/** @param {Game} game */
export function resultCard(game) {
  const { final, headline, tie_break, rulings, places } = game.result;
  const steps = places.map(({ player, total, rank }) => {
    const block = h(
      `div.block.${coloursOf(player)[0]}`,
      h("b", signed(total)),
      h("span", playerName(game.seating, player)),
    );
    return h(`div.step.rank-${rank}`, rank === 1 && icon("crown"), flock(player), block);
  });
  const sums = places.map((place) => [sum(game, place), remarks(game, place)]);
  return h(
    "section.card.result",
    { class: final && "final" },
    h("div.heading", { "aria-live": "polite" }, heading("result", headline), !final && provisionalTag()),
    marksOfStanding(game),
    // The winner stands between the second and the third.
    h("div.podium", { "aria-hidden": true }, steps[2] ? [steps[1], steps[0], steps.slice(2)] : steps),
    game.scan?.questions.length > 0 && offer(game.scan.questions.length),
    tie_break && tieBreak(game, tie_break),
    list("ol.sums", sums),
    rulings.map((text) => h("p.hint", text)),
    game.seating.note && h("p.game-note", icon("note"), h("bdi", game.seating.note)),
  );
}

/** @param {number} count */
function offer(count) {
  const label = tn("Answer {n} more question", "Answer {n} more questions", count);
  const why = h("small", t("The winner stays, but points may change."));
  return button("plain.wide.offer", () => amend({ asking: true }), h("span", label, why), icon("next"));
}

/** @type {(game: Game, edge: Edge) => () => void} */
const opening = (game, edge) => () => showVerdict(cellAt(game, edge), edge[2]);

/** @param {Game} game @param {Ranking} place */
function sum(game, { player, total, sum: terms, opens }) {
  const who = h("b", playerName(game.seating, player));
  const props = { disabled: !opens, onclick: opening(game, opens), "aria-description": flockName(player) };
  return h(
    "button.sum",
    props,
    flock(player),
    h("span.terms", who, h("small", terms)),
    h("b.total", `= ${signed(total)}`),
    icon("next"),
  );
}

/** @param {Game} game @param {Ranking} place */
function remarks(game, { player, regrets, record }) {
  const lost = regrets.map(({ colour, text, opens }) => {
    const props = { onclick: opening(game, opens), "aria-description": flockName(colour) };
    return h(`button.regret.${colour}`, props, coloursOf(player).length > 1 && flock(colour), text, icon("next"));
  });
  const adjusted = game.seating.setup.adjustments.filter((each) => each.player === player);
  return h("div.remarks", adjusted.map(adjustmentLine), record && h("p.best-yet", icon("star"), record), lost);
}

/** @param {Game} game @param {TieBreak} tie */
function tieBreak(game, { text, fields, broken }) {
  const rows = Object.entries(fields).map(([player, own]) => {
    const chips = own.map((field, n) => {
      const classes = broken && n === own.length - 1 ? "chip.deciding" : "chip";
      return field ? button(classes, opening(game, field.opens), field.points) : h(`span.${classes}`, t("none"));
    });
    const name = playerName(game.seating, player);
    return group("chips", name, flock(player), h("b", name), chips);
  });
  return h("div.tie-break", h("p.hint", text), rows);
}
