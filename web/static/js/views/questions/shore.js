// One tile's water, in which a tap puts a ring on a thing or takes it off.

import { closeUpUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { t, words } from "../../lib/i18n.js";
import { between, cellOf, SQUARE } from "../../lib/layout.js";
import { holds, ringsOn, toggleRing } from "../../store/rings.js";

const SMALLEST_RING = 0.28; // of a tile

/** @param {number[]} spot */
const percentages = (spot) => spot.map((offset) => `${100 * (offset + 0.5)}%`);
/** @param {number} side @returns {Point[]} */
const endsOf = (side) => [side, (side + 1) % 4].map((corner) => [SQUARE[corner][0] / 2, SQUARE[corner][1] / 2]);

/** A style that shows only these sides' triangles. @param {number[]} sides */
function clippedTo(sides) {
  const points = [[0, 0], ...sides.flatMap((side) => [...endsOf(side), [0, 0]])];
  return `clip-path: polygon(${points.map((point) => percentages(point).join(" ")).join(", ")})`;
}

/** @param {Game} game @param {Question} question @param {Shore} shore @param {string | null} style */
export function shorePicture(game, question, shore, style) {
  const { row, col, corners } = cellOf(game, shore.id);
  const [rings, place] = [ringsOn(game, shore), { row: row + 1, col: col + 1 }];
  const added = rings.filter((spot) => !shore.things.some((thing) => holds([spot], thing.spot)));

  /** A key has no place of its own, so its ring goes beside the last. @param {MouseEvent & {target: Element}} tap */
  function add(tap) {
    const [box, [from, to]] = [tap.target.getBoundingClientRect(), endsOf(shore.sides[0])];
    const spot = tap.detail
      ? [(tap.x - box.x) / box.width - 0.5, (tap.y - box.y) / box.height - 0.5]
      : between([0, 0], between(from, to, 0.3 + ((0.13 * rings.length) % 0.45)), 0.7);
    const [east, south] = spot.map((offset) => Math.round(1000 * offset) / 1000);
    if (rings.length < words.most_fish) toggleRing(game, question, shore, { spot: [east, south], look: -1 });
  }

  const buttons = [...shore.things, ...added.map((spot) => ({ spot, length: 0, look: -1 }))].map((thing, n) => {
    const [left, top] = percentages(thing.spot);
    return h("button.thing", {
      style: `left: ${left}; top: ${top}; width: ${100 * Math.max(1.3 * thing.length, SMALLEST_RING)}%`,
      "aria-pressed": holds(rings, thing.spot),
      "aria-label": t("Row {row}, column {col}: thing {n} is a fish", { ...place, n: n + 1 }),
      onclick: () => toggleRing(game, question, shore, thing),
    });
  });
  const label = t("Row {row}, column {col}: one more fish", place);
  return h(
    "div.shore",
    { class: shore.unclear && "unclear", style },
    h("img", { src: closeUpUrl(game, corners), alt: "" }),
    h("div.land", { style: clippedTo([0, 1, 2, 3].filter((side) => !shore.sides.includes(side))) }),
    h("button.water", { style: clippedTo(shore.sides), "aria-label": label, onclick: add }),
    buttons,
  );
}
