// Pictures of what a question is about.

import { closeUpUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { between, cellOf, Layout, middleOf, viewBoxOf } from "../../lib/layout.js";
import { cellName, SIDE_NAMES } from "../../lib/nouns.js";
import { state } from "../../store/state.js";
import { numbered, photoImage } from "../board/marks.js";

const WITH_MARGIN = 1.5; // the width of a close-up, over that between its corners
const WEDGE = "M10,10H50L30,30z"; // in a close-up of 60 by 60
const SIDES = ["M0,0H1L.5,.5z", "M1,0V1L.5,.5z", "M0,1H1L.5,.5z", "M0,0V1L.5,.5z"]; // of a tile of 1 by 1
const NUMBERS_A_TILE = 3.8; // side by side, so that larger ones would hide each other
export const SIDE_SHAPE = 46 / 32;

/**
 * Some cells, straightened, with the tiles round them by which they are found on the real table.
 * @param {Game} game @param {Cell[]} cells
 * @param {{side?: number, around?: number, small?: boolean}} options the side to point at, and how many more tiles show
 */
export function surroundings(game, cells, { side, around = 1.6, small = false } = {}) {
  const axes = [cells.map(({ col }) => col), cells.map(({ row }) => row)];
  const [col, row] = axes.map((axis) => (Math.min(...axis) + Math.max(...axis)) / 2);
  const least = Math.min(9, 1 + around + Math.max(...axes.map((axis) => Math.max(...axis) - Math.min(...axis))));
  // The cell nearest the middle stands for them all, and is stretched over the whole picture.
  const away = (/** @type {Cell} */ cell) => Math.hypot(cell.row - row, cell.col - col);
  const middle = cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  const { width, height } = state.room;
  const size = small
    ? least
    : least * Math.min(2, Math.ceil((4 * Math.max(width, height)) / Math.min(width, height)) / 4);
  const wider = middle.corners.map((corner) => between(middleOf(middle.corners), corner, size / WITH_MARGIN));
  const [x, y] = [middle.col, middle.row].map((each) => each + 0.5 - size / 2);
  const outline = { d: side === undefined ? "M0,0H1V1H0z" : SIDES[side] };
  const marks = ["casing", "line"].map((kind) =>
    cells.map((cell) => h(`path.${kind}`, { ...outline, transform: `translate(${cell.col} ${cell.row})` })),
  );
  const box = { x, y, width: size, height: size };
  return h(
    "svg.surroundings",
    {
      viewBox: viewBoxOf(box),
      preserveAspectRatio: "xMidYMid slice",
      role: "img",
      "aria-label": t("The place in the photo"),
    },
    h("image", { href: closeUpUrl(game, wider, !small), ...box }),
    marks,
  );
}

/** Each tile is turned so that the side is on top, where an odd one out is easy to see. @param {Game} game @param {Subject} subject */
export function sidePicture(game, { id, side }) {
  const { row, col, corners } = cellOf(game, id);
  const href = closeUpUrl(game, [...corners.slice(side), ...corners.slice(0, side)]);
  const label = cellName({ row, col }, SIDE_NAMES[side]);
  return h(
    "svg.side-picture",
    { viewBox: "7 3 46 32", role: "img", "aria-label": label },
    h("image", { href, width: 60, height: 60 }),
    h("path.wedge", { d: WEDGE }),
  );
}

/** The whole layout in small, with a pin on each place that is asked about. @param {Game} game @param {Question} question */
export function locator(game, { cells, kind }) {
  const layout = new Layout(game);
  const box = layout.whole(cells, 0.2);
  const unit = Math.max(box.width, box.height);
  const gaps = cells.flatMap((one, n) =>
    cells.slice(n + 1).map((other) => Math.hypot(one[0] - other[0], one[1] - other[1])),
  );
  const numbers = { unit: Math.min(unit / 2, NUMBERS_A_TILE * layout.unit * Math.min(...gaps)) };
  const pins = cells.map((cell, n) => {
    const point = layout.corners(cell) && layout.centre(cell);
    if (point && ["place", "box"].includes(kind) && cells[1]) return numbered(numbers, point, n + 1);
    return (
      point && h("circle.pin", { cx: point[0], cy: point[1], r: Math.max(layout.unit * 0.3, cells[3] ? 0 : unit / 22) })
    );
  });
  return h("svg", { viewBox: viewBoxOf(box), "aria-hidden": true }, photoImage(game), h("g.marks", pins));
}
