// @ts-check
// One tile's water, in which a tap puts a ring on a thing or takes it off, and does the same to its look-alikes.

import { cellOf, SQUARE } from "../board/layout.js";
import { h } from "../dom.js";
import { t, words } from "../i18n.js";
import { closeUpUrl } from "../server.js";
import { keep, recall } from "../unfinished.js";
import { amendReply, reply, ringsKey } from "./replies.js";

const SMALLEST_RING = 0.28; // of a tile
const DOUBLE_TAP_MS = 350;

let lastAdded = -Infinity;

/** @param {Point[]} spots @param {Point} spot */
const holds = (spots, spot) => spots.some((each) => String(each) === String(spot));
/** @param {Point[]} spots @param {Point} spot @param {boolean} ringed */
const withRing = (spots, spot, ringed) => [...spots.filter((each) => !holds([spot], each)), ...(ringed ? [spot] : [])];
/** @param {Point} spot */
const percentages = (spot) => spot.map((offset) => `${100 * (offset + 0.5)}%`);
/** @param {Question} question */
const shoresOf = ({ ponds }) => ponds.flatMap(({ shores }) => shores);

/** @param {Game} game @param {Shore} shore @returns {Point[]} */
export const ringsOn = (game, shore) =>
  recall(ringsKey(game, shore)) ?? shore.things.filter((thing) => thing.fish).map((thing) => thing.spot);

/**
 * @param {Game} game @param {Question} question @param {Shore} shore
 * @param {number} pond its number in the question @param {string | null} style
 */
export function shorePicture(game, question, shore, pond, style) {
  const { row, col, corners } = cellOf(game, shore.id);
  const rings = ringsOn(game, shore);
  const added = rings.filter((spot) => !shore.things.some((thing) => holds([spot], thing.spot)));
  const place = { row: row + 1, col: col + 1 };
  /** @type {Thing[]} */
  const things = [...shore.things, ...added.map((spot) => ({ spot, length: 0, look: -1, fish: true }))];

  /** A key has no place of its own, so its ring goes beside the last. @param {MouseEvent & {target: Element}} tap */
  function add(tap) {
    // The tail of a double tap may fall on the next tile's water.
    if (tap.detail && tap.timeStamp - lastAdded < DOUBLE_TAP_MS) return;
    lastAdded = tap.timeStamp;
    const box = tap.target.getBoundingClientRect();
    const [[ax, ay], [bx, by]] = endsOf(shore.sides[0]);
    const along = 0.3 + ((0.13 * rings.length) % 0.45);
    const spot = tap.detail
      ? [(tap.x - box.x) / box.width - 0.5, (tap.y - box.y) / box.height - 0.5]
      : [0.7 * (ax + (bx - ax) * along), 0.7 * (ay + (by - ay) * along)];
    const [east, south] = spot.map((offset) => Math.round(1000 * offset) / 1000);
    if (rings.length < words.most_fish)
      toggle(game, question, shore, pond, { spot: [east, south], length: 0, look: -1, fish: false });
  }
  const buttons = things.map((thing, n) => {
    const [left, top] = percentages(thing.spot);
    return h("button.thing", {
      style: `left: ${left}; top: ${top}; width: ${100 * Math.max(1.3 * thing.length, SMALLEST_RING)}%`,
      "aria-pressed": holds(rings, thing.spot),
      "aria-label": t("Row {row}, column {col}: thing {n} is a fish", { ...place, n: n + 1 }),
      onclick: () => toggle(game, question, shore, pond, thing),
    });
  });
  const land = [0, 1, 2, 3].filter((side) => !shore.sides.includes(side));
  return h(
    "div.shore",
    { class: shore.unclear && "unclear", style },
    h("img", { src: closeUpUrl(game, corners), alt: "" }),
    h("div.land", { style: clippedTo(land) }),
    h("button.water", {
      style: clippedTo(shore.sides),
      "aria-label": t("Row {row}, column {col}: one more fish", place),
      onclick: add,
    }),
    buttons,
  );
}

/** Takes back what the last tap did to the look-alikes. @param {Game} game @param {Question} question */
export function onlyTheOneTapped(game, question) {
  const { look, key, spot, ringed } = reply().spread;
  for (const shore of shoresOf(question)) {
    const others = shore.things.filter(
      (each) => each.look === look && !(ringsKey(game, shore) === key && holds([spot], each.spot)),
    );
    keep(
      ringsKey(game, shore),
      others.reduce((rings, each) => withRing(rings, each.spot, !ringed), ringsOn(game, shore)),
    );
  }
  amendReply({ spread: null });
}

/**
 * Look-alikes go together for as long as they all agree.
 * @param {Game} game @param {Question} question @param {Shore} own @param {number} pond @param {Thing} thing
 */
function toggle(game, question, own, pond, thing) {
  const { look, spot } = thing;
  const ringed = !holds(ringsOn(game, own), spot);
  const alike = shoresOf(question).flatMap((shore) =>
    shore.things.filter((each) => look >= 0 && each.look === look).map((each) => ({ shore, spot: each.spot })),
  );
  const together = alike.length > 1 && alike.every((each) => holds(ringsOn(game, each.shore), each.spot) !== ringed);
  for (const each of together ? alike : [{ shore: own, spot }]) {
    keep(ringsKey(game, each.shore), withRing(ringsOn(game, each.shore), each.spot, ringed));
  }
  const typed = Object.fromEntries(Object.entries(reply().typed ?? {}).filter(([number]) => Number(number) !== pond));
  amendReply({
    typed,
    spread: together ? { look, key: ringsKey(game, own), spot, ringed, others: alike.length - 1 } : null,
  });
}

/** @param {number} side @returns {Point[]} */
const endsOf = (side) => [side, (side + 1) % 4].map((corner) => [SQUARE[corner][0] / 2, SQUARE[corner][1] / 2]);

/** A style that shows only these sides' triangles. @param {number[]} sides */
function clippedTo(sides) {
  const points = [[0, 0], ...sides.flatMap((side) => [...endsOf(side), [0, 0]])];
  return `clip-path: polygon(${points.map(([east, south]) => percentages([east, south]).join(" ")).join(", ")})`;
}
