// Fits ponds on the screen: all at once if their fish stay large enough to tap, or else a few at a time.

import { keyOf } from "../../lib/layout.js";

export const GAP = 8; // pixels between ponds
const LABEL = { width: 96, queried: 290, height: 40 }; // above each
const [LARGEST, SMALLEST, STEP] = [180, 60, 4]; // pixels a tile

/** @typedef {{number: number, queried: boolean, cells: {row: number, col: number}[]}} Loose a pond that is yet to be placed */
/** @typedef {{number: number, queried: boolean, columns: number, rows: number, asOnTable: boolean}} Shaped */
/** @typedef {{tile: number, ponds: Shaped[]}} Page */

/** @param {number[]} values */
const span = (values) => Math.max(...values) - Math.min(...values) + 1;

/** As it lies on the table if that is wanted and fits, or else in rows. @param {Loose} pond @param {number} most columns @param {boolean} wanted */
function shaped({ number, queried, cells }, most, wanted) {
  const [columns, rows] = [span(cells.map(({ col }) => col)), span(cells.map(({ row }) => row))];
  const apart = new Set(cells.map(keyOf)).size === cells.length;
  const isDense = columns * rows <= (wanted ? 2 : 1) * cells.length;
  if (apart && isDense && columns <= most) return { number, queried, columns, rows, asOnTable: true };
  const lines = Math.ceil(cells.length / Math.max(most, 1));
  return { number, queried, columns: Math.ceil(cells.length / lines), rows: lines, asOnTable: false };
}

/** The height of ponds that are laid in lines, as the style sheet lays them. @param {Shaped[]} ponds @param {number} tile @param {number} width */
function heightOf(ponds, tile, width) {
  let [above, line, left] = [0, 0, 0];
  for (const { columns, rows, queried } of ponds) {
    const own = Math.max(columns * tile, queried ? LABEL.queried : LABEL.width);
    if (left + own > width) [above, line, left] = [above + line + GAP, 0, 0];
    [line, left] = [Math.max(line, LABEL.height + rows * tile), left + own + GAP];
  }
  return above + line;
}

/** The largest way to show them all. @param {Loose[]} ponds @param {Size} room @param {number} least @returns {Page | undefined} */
function fitted(ponds, { width, height }, least) {
  for (let tile = Math.min(LARGEST, Math.floor(width)); tile >= least; tile -= STEP) {
    for (const asOnTable of [true, false]) {
      const shapes = ponds
        .map((pond) => shaped(pond, Math.floor(width / tile), asOnTable))
        .sort((a, b) => b.rows - a.rows);
      if (heightOf(shapes, tile, width) <= height) return { tile, ponds: shapes };
    }
  }
}

/** @param {Loose[]} ponds @param {Size} room @returns {Page[]} */
export function pagesOf(ponds, room) {
  /** @type {Loose[][]} */
  const groups = [];
  for (const pond of ponds) {
    const roomy = groups.find((group) => fitted([...group, pond], room, SMALLEST));
    if (roomy) roomy.push(pond);
    else groups.push([pond]);
  }
  const cramped = (/** @type {Loose[]} */ group) => ({
    tile: SMALLEST / 2,
    ponds: group.map((pond) => shaped(pond, 8, false)),
  });
  return groups.map((group) => fitted(group, room, SMALLEST / 2) ?? cramped(group));
}
