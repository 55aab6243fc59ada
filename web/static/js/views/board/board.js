// The table, as photographed or as drawn, with the marks of the open panel. A tap opens a verdict or a tile.

import { faceUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import {
  cellAt,
  cellsOf,
  distance,
  keyOf,
  Layout,
  nearest,
  polygonOf,
  SIDES,
  verdictAt,
  viewBoxOf,
} from "../../lib/layout.js";
import { cellName } from "../../lib/nouns.js";
import { setCursor, showDrawing } from "../../store/display.js";
import { openTile } from "../../store/editor.js";
import { state } from "../../store/state.js";
import { showVerdict } from "../../store/steps.js";
import { choice, group } from "../parts.js";
import {
  at,
  bestEnclosures,
  clash,
  evidenceCells,
  frame,
  outlines,
  photoImage,
  spare,
  tag,
  verdictMarks,
} from "./marks.js";
import { isNarrow, viewport } from "./viewport.js";

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** @param {Game} game @param {Marks} marks */
export function board(game, marks) {
  const { verdict, asked = [], flagged = [], changed = [], correcting = false } = marks;
  const layout = new Layout(game, state.drawing);
  const pointed = [...asked, ...flagged, ...changed];
  const whole = layout.whole(pointed, correcting ? 1.1 : 0.3);
  const focus = verdict ? [...evidenceCells(game.scan, verdict), ...pointed] : asked;
  const framed = focus.length ? layout.around(focus, isNarrow() ? 4 : 6) : whole;
  const cells = correcting ? cellsOf(game) : game.scan.tiles;

  /** @param {Point} point */
  function onclick(point) {
    const cell = nearest(cellsOf(game), ({ row, col }) => layout.centre([row, col]), point);
    if (!cells.includes(cell) || distance(layout.centre([cell.row, cell.col]), point) > layout.unit) return;
    const side = nearest([...SIDES], (each) => layout.towards([cell.row, cell.col, each], 1), point);
    openCell(game, cell, correcting ? [] : [side]);
  }

  const table = state.drawing ? game.scan.tiles.map((tile) => drawnTile(layout, tile)) : photoImage(game);
  const readings = correcting && !asked.length && cells.map((cell) => readingMark(layout, cell));
  const targets = cells.map((cell) => target(game, layout, cells, cell, correcting));
  return [
    viewport(
      { whole, framed, onclick, label: t("The table. Move between its tiles with the arrow keys, and press Enter.") },
      h("g", { "aria-hidden": true }, table),
      h("g.marks", { "aria-hidden": true }, readings, marksOn(game, layout, marks)),
      h("g", targets),
    ),
    group(
      "segments",
      t("View"),
      choice("segment", !state.drawing, () => showDrawing(false), t("Photo")),
      choice("segment", state.drawing, () => showDrawing(true), t("Drawing")),
    ),
  ];
}

/** The tags come last, so that no frame hides one. @param {Game} game @param {Layout} layout @param {Marks} marks */
function marksOn(game, layout, { verdict, scored, asked = [], flagged = [], changed = [], clashes = [] }) {
  const best = scored ? bestEnclosures(game) : [];
  const large = { unit: Math.max(layout.unit, layout.whole().width / 9) };
  return [
    verdict && verdictMarks(layout, game.scan, verdict),
    best.length > 0 && outlines(layout, best),
    Object.entries({ changed, flagged, asked }).map(([kind, cells]) => cells.map((cell) => frame(layout, cell, kind))),
    !state.drawing && game.scan.aside.map((corners) => spare(layout, corners)),
    clashes.map((edge) => clash(layout, edge)),
    best.map(({ sides, colour, points }) => tag(large, layout.heart(sides), colour, points)),
  ];
}

/** The layout, with nothing on it to tap. @param {Game} game */
export function stillPicture(game) {
  const viewBox = viewBoxOf(new Layout(game).whole());
  return h("svg.viewport", { viewBox, role: "img", "aria-label": t("The photo") }, photoImage(game));
}

/** The verdict on the first of these sides that is a field, or else the tile itself. @param {Game} game @param {Cell} cell @param {string[]} sides */
function openCell(game, cell, sides) {
  const field = sides.find((side) => verdictAt(game, { id: cell.id, side }));
  if (field) showVerdict(cell, field);
  else openTile(cell);
}

/** @param {Layout} layout @param {Cell} tile */
function drawnTile(layout, tile) {
  const [[x, y]] = layout.corners([tile.row, tile.col]);
  const size = layout.unit - 1;
  return h("image", { href: faceUrl(tile.face), x: x + 0.5, y: y + 0.5, width: size, height: size });
}

/** Our reading in small on each tile of the photo, and a plus where one may be added. @param {Layout} layout @param {Cell} cell */
function readingMark(layout, { row, col, face }) {
  const centre = layout.centre([row, col]);
  if (!face) return at(layout, centre, "vacancy", h("circle", { r: 20 }), h("path", { d: "M-9,0H9M0,-9V9" }));
  const square = { x: -24, y: -24, width: 48, height: 48 };
  return (
    !state.drawing && at(layout, centre, "reading", h("rect", square), h("image", { href: faceUrl(face), ...square }))
  );
}

/**
 * A cell for the keyboard and screen readers. Only one is in the tab order, and the arrows move it.
 * @param {Game} game @param {Layout} layout @param {Cell[]} cells @param {Cell} cell @param {boolean} correcting
 */
function target(game, layout, cells, cell, correcting) {
  const cursor = cells.find((each) => keyOf(each) === state.cursor) ?? cells[0];

  /** @param {KeyboardEvent & {target: any}} event */
  function onkeydown(event) {
    if (event.key === "Enter" || event.key === " ") openCell(game, cell, correcting ? [] : [...SIDES]);
    else if (event.key in ARROWS) {
      const next = nextCell(game, cells, cell, ARROWS[event.key]);
      event.target.parentNode.children[cells.indexOf(next)].focus();
      setCursor(keyOf(next));
    } else return;
    event.preventDefault();
  }

  return h("path.cell", {
    d: polygonOf(layout.corners([cell.row, cell.col])),
    role: "button",
    tabindex: cell === cursor ? 0 : -1,
    "aria-label": cellName(cell, cell.label),
    onkeydown,
  });
}

/**
 * The neighbour that way, or across a hole the nearest cell that lies further that way.
 * @param {Game} game @param {Cell[]} cells @param {Cell} from @param {Point} way
 */
function nextCell(game, cells, from, [across, down]) {
  const neighbour = cellAt(game, [from.row + down, from.col + across]);
  const ahead = cells.filter(({ row, col }) => (row - from.row) * down + (col - from.col) * across > 0);
  if (ahead.includes(neighbour)) return neighbour;
  return ahead.length ? nearest(ahead, ({ row, col }) => [col, row], [from.col + across, from.row + down]) : from;
}
