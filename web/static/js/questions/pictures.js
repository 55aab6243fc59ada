// @ts-check
// Pictures of what a question is about.

import { between, cellOf, middleOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { SIDE_NAMES } from "../nouns.js";
import { closeUpUrl } from "../server.js";

// In a close-up of 60 by 60, the corners that were asked for lie at 10 and 50.
const WEDGE = "M10,10H50L30,30z";
const SIDES = ["M0,0H1L.5,.5z", "M1,0V1L.5,.5z", "M0,1H1L.5,.5z", "M0,0V1L.5,.5z"]; // of a tile of 1 by 1

/**
 * A place that is white or smeared is known by the tiles round it.
 * @param {Game} game @param {Cell[]} cells @param {number} [side] of the first, to point at
 */
export function surroundings(game, cells, side = undefined) {
  const [rows, cols] = [cells.map(({ row }) => row), cells.map(({ col }) => col)];
  const [row, col] = [rows, cols].map((axis) => (Math.min(...axis) + Math.max(...axis)) / 2);
  const span = Math.min(8, 2.4 + Math.max(...[rows, cols].map((axis) => Math.max(...axis) - Math.min(...axis))));
  // The cell nearest the middle stands for them all, and is stretched over the whole picture.
  const away = (/** @type {Cell} */ cell) => Math.hypot(cell.row - row, cell.col - col);
  const middle = cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  const wider = middle.corners.map((corner) => between(middleOf(middle.corners), corner, span));
  const [x, y, size] = [middle.col + 0.5 - span * 0.75, middle.row + 0.5 - span * 0.75, span * 1.5];
  const marks = cells.map((cell) => {
    const d = side === undefined ? "M0,0H1V1H0z" : SIDES[side];
    return h("path", { d, transform: `translate(${cell.col} ${cell.row})` });
  });
  return h(
    "svg.surroundings",
    { viewBox: `${x} ${y} ${size} ${size}`, role: "img", "aria-label": t("The place in the photo") },
    h("image", { href: closeUpUrl(game, wider), x, y, width: size, height: size }),
    marks,
  );
}

/**
 * Each tile is turned so that the side is on top, where an odd one out is easy to see.
 * @param {Game} game @param {Id} id @param {number} side
 */
export function sidePicture(game, id, side) {
  const { row, col, corners } = cellOf(game, id);
  const href = closeUpUrl(game, [...corners.slice(side), ...corners.slice(0, side)]);
  const label = t("Row {row}, column {col}: {face}", { row: row + 1, col: col + 1, face: SIDE_NAMES[side] });
  return h(
    "svg.side-picture",
    { viewBox: "7 3 46 32", role: "img", "aria-label": label },
    h("image", { href, width: 60, height: 60 }),
    h("path.shade", { d: `M0,0H60V60H0z${WEDGE}` }),
    h("path.wedge", { d: WEDGE }),
  );
}
