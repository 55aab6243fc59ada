// When no grid is found, or the wrong one: a tap puts a frame on one tile, and four handles fit it to the corners.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { boxAround, clamp, distance, middleOf, pathOf, polygonOf, SQUARE } from "../../lib/layout.js";
import { frameOn, setFrame, setZoom } from "../../store/display.js";
import { go } from "../../store/navigation.js";
import { regrid } from "../../store/photos.js";
import { state } from "../../store/state.js";
import { ARROWS } from "../board/board.js";
import { photoImage } from "../board/marks.js";
import { isNarrow, onScreen, pointIn, TAP_PIXELS, viewport } from "../board/viewport.js";
import { button, closableHeading, heading, icon, list } from "../parts.js";
import { intake } from "../screens/intake.js";

const ALL = [0, 1, 2, 3];

/** @type {{start: Point, from: Point, before: Point[], moved: boolean, onKnob: boolean} | null} the gesture under way */
let drag = null;

/** @param {Game} game */
const wholePhoto = ({ photo }) => ({ x: 0, y: 0, width: photo.size[0], height: photo.size[1] });

/** @param {Game} game @param {Point[]} corners @param {number[]} held @param {number[]} by @returns {Point[]} */
function shifted({ photo: { size } }, corners, held, by) {
  return corners.map(([x, y], n) =>
    held.includes(n) ? [clamp(x + by[0], 0, size[0]), clamp(y + by[1], 0, size[1])] : [x, y],
  );
}

/** @param {Game} game @param {Point} point */
function placeAt(game, [x, y]) {
  const half = Math.max(...game.photo.size) / 24;
  const corners = frameOn(game) ?? SQUARE.map(([across, down]) => [across * half, down * half]);
  const middle = middleOf(corners);
  const moved = shifted(game, corners, ALL, [x - middle[0], y - middle[1]]);
  setFrame(game, moved);
  setZoom(state.zoom ?? boxAround(moved, distance(moved[0], moved[2]) * 0.8));
}

/** A better photo is the likelier cure, so it comes before the handles. @param {Game} game @returns {Panel} */
export function noTilesPanel(game) {
  const panel = h(
    "section.card",
    heading("no-tiles", t("No tiles were found")),
    list("ul.notes", [
      t("Show the whole layout, and let it fill the picture."),
      t("Add light, hold still, and keep your fingers off the lens."),
    ]),
    intake(),
    h("h3", t("The tiles are plain to see in this photo?")),
    button("plain.wide", () => go("grid"), icon("grid"), t("Point out one tile")),
  );
  return { panel, picture: photoView(game, () => {}) };
}

/** @param {Game} game @returns {Panel} */
export function gridPanel(game) {
  const [corners, [width, height]] = [frameOn(game), game.photo.size];
  const panel = h(
    "section.card",
    closableHeading("grid", t("Point out one tile")),
    list("ol.steps", [
      t("Tap a tile near the middle of the table."),
      t("Drag the four handles until the frame fits its corners."),
    ]),
    button("primary.wide", corners && (() => regrid(game, { corners })), t("Read from this tile")),
    h(
      "div.pair",
      button("plain", () => go("retake"), icon("camera"), t("Retake")),
      button("plain", () => placeAt(game, [width / 2, height / 2]), icon("grid"), t("Frame the middle")),
    ),
  );
  return { panel, picture: photoView(game, (point) => placeAt(game, point), corners && frame(game, corners)) };
}

/** @param {Game} game @param {(point: Point) => void} onclick @param {View} [marks] */
export function photoView(game, onclick, marks) {
  const picture = h("g", { "aria-hidden": true }, photoImage(game));
  return viewport({ whole: wholePhoto(game), onclick, label: t("The photo") }, picture, marks);
}

/** @param {Game} game @param {Point[]} corners */
function frame(game, corners) {
  const view = state.zoom ?? wholePhoto(game);
  const knob = Math.min(view.width, view.height) / (isNarrow() ? 17 : 36);
  // Each knob stands off from its corner, so that the finger does not hide what it is aiming at.
  const handles = corners.map((corner, index) => {
    const [cx, cy] = corner.map((value, axis) => value + SQUARE[index][axis] * knob * 1.5);
    const label = t("Corner {n}. Move it with the arrow keys.", { n: index + 1 });
    return h(
      "g.handle",
      { role: "button", tabindex: 0, "aria-label": label, ...draggable(game, [index], knob / 4) },
      h("path", { d: pathOf([corner, [cx, cy]]) }),
      h("circle.reach", { cx, cy, r: knob * 1.5 }),
      h("circle.knob", { cx, cy, r: knob }),
    );
  });
  const label = t("The frame. Move it with the arrow keys.");
  const quad = { d: polygonOf(corners), role: "button", tabindex: 0, "aria-label": label };
  return [h("path.quad", { ...quad, ...draggable(game, ALL, knob) }), handles];
}

/** @param {Game} game @param {number[]} held which corners move @param {number} step of an arrow key @returns {Props} */
function draggable(game, held, step) {
  /** @param {any} event */
  const pointOf = (event) => pointIn(event.currentTarget.ownerSVGElement, onScreen(event));
  return {
    onpointerdown(event) {
      event.stopPropagation();
      event.currentTarget.setPointerCapture(event.pointerId);
      const onKnob = event.target.matches(".knob");
      drag = { start: onScreen(event), from: pointOf(event), before: frameOn(game), moved: false, onKnob };
    },
    onpointermove(event) {
      // A finger that taps also trembles, but a mouse, or a finger on a handle, may mean a very small step.
      const slack = held === ALL && event.pointerType === "touch" ? TAP_PIXELS : 1;
      if (!drag || (!drag.moved && distance(drag.start, onScreen(event)) < slack)) return;
      drag.moved = true;
      const by = pointOf(event).map((value, axis) => value - drag.from[axis]);
      setFrame(game, shifted(game, drag.before, held, by));
    },
    onpointerup(event) {
      if (drag && !drag.moved && !drag.onKnob) placeAt(game, pointOf(event)); // it was meant for the tile beneath
      drag = null;
    },
    onpointercancel: () => void (drag = null),
    onclick: (event) => event.stopPropagation(),
    onkeydown(event) {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const by = ARROWS[event.key].map((way) => way * step);
      setFrame(game, shifted(game, frameOn(game), held, by));
    },
  };
}
