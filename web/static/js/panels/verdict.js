// Why one enclosure scores what it does. The board shows the evidence; this says it in words.

import { cellOn, spotOf } from "../board/layout.js";
import { h } from "../dom.js";
import { SIDES } from "../faces.js";
import { capital, t, tn } from "../i18n.js";
import { describeFace, fish, NOUNS, playedColours, points, sheep, SIDE_NAMES } from "../nouns.js";
import { button, choice, closableHeading, closeUp, drawing, figure, group, icon } from "../parts.js";
import { photoUrl } from "../server.js";
import { go, state } from "../state.js";
import { openTile } from "./tile.js";

export const openVerdict = (cell, side) => go("verdict", { spot: spotOf(cell), side });

export const verdictAt = (scan, { row, col }, side) =>
  scan.enclosures.find((verdict) => verdict.sides.some((edge) => String(edge) === String([row, col, side])));

/** Null if someone has since corrected the field away. */
export function verdictPanel(game) {
  const cell = cellOn(game, state.place.spot);
  const verdict = verdictAt(game.scan, cell, state.place.side);
  if (!verdict) return null;
  const title = capital(t("{colour} enclosure", { colour: NOUNS[verdict.colour] }));
  const worth = [sheep(verdict.sheep), verdict.fish && fish(verdict.fish)].filter(Boolean).join(" + ");
  const panel = [
    h(
      "section.card.verdict",
      {},
      closableHeading(verdict.id, figure(verdict.colour), title),
      h("p.worth", {}, h("b", {}, points(verdict.best ? verdict.points : 0)), h("span", {}, worth)),
      h("p.why", {}, why(game.scan, verdict)),
      h(
        "ul.notes",
        {},
        notes(game, verdict).map((note) => h("li", {}, note)),
      ),
    ),
    h(
      "section.card",
      {},
      h(
        "div.tile-line",
        {},
        closeUp(photoUrl(game.photo), cell),
        drawing(cell.face, describeFace(cell.face)),
        button("plain", () => openTile(cell), icon("pencil"), t("Correct this tile")),
      ),
      otherFields(game.scan, cell, verdict),
    ),
  ];
  return { panel, marks: { verdict } };
}

function why(scan, verdict) {
  if (verdict.status === "open") {
    return tn(
      "It is open at the ringed gap, so it scores nothing.",
      "It is open at the {n} ringed gaps, so it scores nothing.",
      verdict.gaps.length,
    );
  }
  if (verdict.status === "cancelled")
    return t("A wolf reaches it through the forest, along the dots, so it scores nothing.");
  if (verdict.best) return t("It is closed, no wolf reaches it, and it is this flock's best.");
  return t("It is closed, but only a flock's best enclosure counts, and that one is worth {points}.", {
    points: points(scan.enclosures[verdict.best_id].points),
  });
}

function notes(game, verdict) {
  const forests = verdict.forests.map(({ id }) => game.scan.forests[id]);
  const gaps = (remedy) => verdict.remedies.some((gap) => gap.remedy === remedy);
  const lines = [
    !playedColours(game).includes(verdict.colour) && t("Nobody played this colour."),
    verdict.parts.length > 0 && t("Waterproof wool joins {n} fields across the water.", { n: verdict.parts.length }),
    gaps("misplaced") && t("At one gap the next tile shows another terrain: one of the two is misplaced, or misread."),
    gaps("nothing-fits") && t("No tile of the base game could have filled one of the gaps."),
    verdict.cancelled && !verdict.closed && t("Even if it were closed, a wolf would reach it."),
    forests.some((forest) => forest.status === "guarded") && t("A hunter protects the forest beside it from the wolf."),
    forests.some((forest) => forest.status === "quiet" && forest.strangers.length) &&
      t("Nobody has said whether a wolf or a hunter stands in the forest beside it."),
    ...verdict.ponds.map(({ id }) => pondNote(game.scan.ponds[id], verdict)),
  ];
  return [...new Set(lines.filter(Boolean))];
}

function pondNote(pond, verdict) {
  if (pond.status === "open") return t("A pond beside it is open, and gives no fish.");
  if (pond.status === "fisherman") return t("A fisherman takes all the fish of a pond beside it.");
  if (pond.uncounted.length) return t("The fish of a pond beside it have not been counted.");
  const values = { fish: fish(pond.fish) };
  if (!verdict.points) return t("A closed pond beside it would have given {fish}.", values);
  if (pond.status === "guarded")
    return t("A warden keeps the fisherman off a pond beside it, which gives {fish}.", values);
  return t("A closed pond beside it gives {fish}.", values);
}

/** For a thumb that landed on the wrong side of a fence, and for the keyboard. */
function otherFields(scan, cell, shown) {
  const verdicts = [...SIDES].map((side) => verdictAt(scan, cell, side));
  const chips = verdicts.map(
    (verdict, side) =>
      verdict &&
      verdicts.indexOf(verdict) === side &&
      choice(
        "chip",
        verdict === shown,
        () => openVerdict(cell, SIDES[side]),
        figure(verdict.colour),
        `${capital(NOUNS[verdict.colour])}, ${SIDE_NAMES[side]}`,
      ),
  );
  return chips.filter(Boolean).length > 1 && group("chips", t("The fields on this tile"), chips);
}
