// The table, as photographed or as drawn, with the marks of the open panel. A tap opens a verdict or a tile.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openTile } from "../panels/tile.js";
import { openVerdict, verdictAt } from "../panels/verdict.js";
import { choice, group } from "../parts.js";
import { faceUrl, photoUrl } from "../server.js";
import { state, update } from "../state.js";
import { boxAround, cellAt, cellsOf, distance, keyOf, Layout, nearest, pathOf, SIDES } from "./layout.js";
import { at, bestMarks, clash, evidenceCells, frame, placeNumber, spare, verdictMarks } from "./marks.js";
import { isNarrow, viewport } from "./viewport.js";

export const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

export function photoImage({ photo }) {
  const [width, height] = photo.size;
  return h("image", { href: photoUrl(photo), width, height, preserveAspectRatio: "none" });
}

/** The open panel may give a `verdict` to show, `asked`, `numbered`, `flagged` or `changed` cells and `clashes`, or be `correcting`. */
export function board(game, marks) {
  const { verdict, asked = [], numbered = [], flagged = [], changed = [], clashes = [], correcting = false } = marks;
  const layout = new Layout(game, state.drawing);
  const { unit } = layout;
  const pointed = [...asked, ...flagged, ...changed].filter((cell) => layout.corners(cell)); // some are empty cells
  const pointedAt = pointed.flatMap((cell) => layout.corners(cell));
  const whole = boxAround([...layout.tileCorners, ...pointedAt], unit * (correcting ? 1.1 : 0.4));
  const focus = verdict ? [...evidenceCells(game.scan, verdict), ...pointed] : correcting ? asked : [];
  const closest = unit * (isNarrow() ? 4 : 6);
  const inFocus = focus.flatMap((cell) => layout.corners(cell));
  const framed = focus.length ? boxAround(inFocus, unit * 0.5, closest) : whole;
  const cells = correcting ? cellsOf(game) : game.scan.tiles;
  const frames = (some, kind) => some.filter((cell) => layout.corners(cell)).map((cell) => frame(layout, cell, kind));
  const outlines = [frames(changed, "changed"), frames(flagged, "flagged"), frames(asked, "asked")];
  const spares = state.drawing ? [] : game.scan.aside;
  outlines.push(spares.map((corners) => spare(layout, corners)));
  outlines.push(clashes.map((edge) => clash(layout, edge)));
  outlines.push(numbered.map((cell, index) => layout.corners(cell) && placeNumber(layout, cell, index + 1)));

  function onclick(point) {
    const cell = nearest(cellsOf(game), ({ row, col }) => layout.centre([row, col]), point);
    if (!cells.includes(cell) || distance(layout.centre([cell.row, cell.col]), point) > unit) return;
    const side = nearest([...SIDES], (each) => layout.towards([cell.row, cell.col, each], 1), point);
    open(game, cell, correcting ? [] : [side]);
  }

  const table = state.drawing ? game.scan.tiles.map((tile) => drawnTile(layout, tile)) : photoImage(game);
  const targets = cells.map((cell) => target(game, layout, cells, cell, correcting));
  return [
    viewport(
      { whole, framed, onclick, label: t("The table. Move between its tiles with the arrow keys, and press Enter.") },
      h("g", { "aria-hidden": true }, table),
      h(
        "g.marks",
        { "aria-hidden": true },
        verdict ? verdictMarks(layout, game.scan, verdict) : !correcting && bestMarks(layout, game, outlines),
        correcting && !asked.length && cells.map((cell) => readingMark(layout, cell)),
        (verdict || correcting) && outlines,
      ),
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

function showDrawing(drawing) {
  sessionStorage.drawing = drawing;
  update({ drawing, zoom: null });
}

/** The verdict on the first of these sides that is a field, or else the tile itself. */
function open(game, cell, sides) {
  const field = sides.find((side) => verdictAt(game.scan, cell, side));
  if (field) openVerdict(cell, field);
  else openTile(cell);
}

function drawnTile(layout, tile) {
  const [[x, y]] = layout.corners([tile.row, tile.col]);
  const size = layout.unit - 1;
  return h("image", { href: faceUrl(tile.face), x: x + 0.5, y: y + 0.5, width: size, height: size });
}

/** Our reading in small on each tile of the photo, and a plus where one may be added. */
function readingMark(layout, { row, col, face }) {
  const centre = layout.centre([row, col]);
  if (!face) return at(layout, centre, "vacancy", h("circle", { r: 20 }), h("path", { d: "M-9,0H9M0,-9V9" }));
  const square = { x: -24, y: -24, width: 48, height: 48 };
  if (state.drawing) return null;
  return at(layout, centre, "reading", h("rect", square), h("image", { href: faceUrl(face), ...square }));
}

/** A cell for the keyboard and screen readers. Only one is in the tab order, and the arrows move it. */
function target(game, layout, cells, cell, correcting) {
  const cursor = cells.find((each) => keyOf(each) === state.cursor) ?? cells[0];
  const place = { row: cell.row + 1, col: cell.col + 1, face: cell.label };

  function onkeydown(event) {
    if (event.key === "Enter" || event.key === " ") open(game, cell, correcting ? [] : [...SIDES]);
    else if (event.key in ARROWS) {
      const next = nextCell(game, cells, cell, ARROWS[event.key]);
      event.target.parentNode.children[cells.indexOf(next)].focus();
      update({ cursor: keyOf(next) });
    } else return;
    event.preventDefault();
  }

  return h("path.cell", {
    d: `${pathOf(layout.corners([cell.row, cell.col]))}z`,
    role: "button",
    tabindex: cell === cursor ? 0 : -1,
    "aria-label": t("Row {row}, column {col}: {face}", place),
    onkeydown,
  });
}

/** The neighbour that way, or across a hole the nearest cell that lies further that way. */
function nextCell(game, cells, from, [across, down]) {
  const neighbour = cellAt(game, from.row + down, from.col + across);
  const ahead = cells.filter(({ row, col }) => (row - from.row) * down + (col - from.col) * across > 0);
  if (ahead.includes(neighbour)) return neighbour;
  return ahead.length ? nearest(ahead, ({ row, col }) => [col, row], [from.col + across, from.row + down]) : from;
}
