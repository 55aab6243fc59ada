// @ts-check
// When no grid is found, or the wrong one: a tap puts a frame on one tile, and four handles fit it to the corners.

import { setGrid, undo } from "../actions.js";
import { ARROWS, photoImage } from "../board/board.js";
import { boxAround, distance, middleOf, pathOf, SQUARE } from "../board/layout.js";
import { clamp, isNarrow, pointIn, TAP_PIXELS, viewport } from "../board/viewport.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, closableHeading, heading, icon, list } from "../parts.js";
import { intake } from "../screens/intake.js";
import { amend, go, state, update } from "../state.js";

const ALL = [0, 1, 2, 3];

/** @type {{start: Point, from: Point, before: Point[], corners: Point[] | null} | null} on the screen, then the photo */
let drag = null;

/** Null until the first tap, which handles would swallow. @param {Game} game @returns {Point[] | null} */
const cornersOf = ({ photo }) => drag?.corners ?? (state.place.photo === photo.id ? state.place.corners : null);
/** @param {Game} game @param {Point[]} corners */
const setCorners = ({ photo }, corners) => amend({ corners, photo: photo.id });
/** @param {Game} game */
const wholeOf = ({ photo }) => ({ x: 0, y: 0, width: photo.size[0], height: photo.size[1] });

/** @param {Game} game @param {Point[]} corners @param {number[]} held @param {number[]} by @returns {Point[]} */
function shifted({ photo: { size } }, corners, held, by) {
  return corners.map(([x, y], n) =>
    held.includes(n) ? [clamp(x + by[0], 0, size[0]), clamp(y + by[1], 0, size[1])] : [x, y],
  );
}

/** @param {Game} game @param {Point} point */
function placeAt(game, [x, y]) {
  const half = Math.max(...game.photo.size) / 24;
  const corners = cornersOf(game) ?? SQUARE.map(([across, down]) => [across * half, down * half]);
  const middle = middleOf(corners);
  const moved = shifted(game, corners, ALL, [x - middle[0], y - middle[1]]);
  setCorners(game, moved);
  update({ zoom: state.zoom ?? boxAround(moved, distance(moved[0], moved[2]) * 0.8) });
}

/** A better photo is the likelier cure, so it comes before the handles. @param {Game} game */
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
    h(
      "div.pair",
      button("plain", () => go("grid"), icon("grid"), t("Point out one tile")),
      game.undo && button("plain", () => undo(game), icon("undo"), t("Previous photo")),
    ),
  );
  return { panel, picture: photo(game, () => {}) };
}

/** @param {Game} game */
export function gridPanel(game) {
  const corners = cornersOf(game);
  const [width, height] = game.photo.size;
  const withoutTapping = () => placeAt(game, [width / 2, height / 2]);
  const panel = h(
    "section.card",
    closableHeading("grid", t("Point out one tile")),
    list("ol.steps", [
      t("Tap a tile near the middle of the table."),
      t("Drag the four handles until the frame fits its corners."),
    ]),
    button("primary.wide", corners && (() => setGrid(game, corners)), t("Read from this tile")),
    h(
      "div.pair",
      button("plain", () => go("retake"), icon("camera"), t("Retake")),
      button("plain", withoutTapping, icon("grid"), t("Frame the middle")),
    ),
  );
  return { panel, picture: photo(game, (point) => placeAt(game, point), corners && frame(game, corners)) };
}

/** @param {Game} game @param {(point: Point) => void} onclick @param {View} [marks] */
function photo(game, onclick, marks) {
  const whole = wholeOf(game);
  const picture = h("g", { "aria-hidden": true }, photoImage(game));
  return viewport({ whole, framed: whole, onclick, label: t("The photo") }, picture, marks);
}

/** @param {Game} game @param {Point[]} corners */
function frame(game, corners) {
  const view = state.zoom ?? wholeOf(game);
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
  const quad = { d: `${pathOf(corners)}z`, role: "button", tabindex: 0, "aria-label": label };
  return [h("path.quad", { ...quad, ...draggable(game, ALL, knob) }), handles];
}

/** @param {Game} game @param {number[]} held which corners move @param {number} step of an arrow key */
function draggable(game, held, step) {
  /** @param {PointerEvent} event */
  const pointOf = (event) => /** @type {Point} */ (pointIn(document.querySelector(".viewport"), [event.x, event.y]));
  /** @param {PointerEvent} event */
  function drop(event) {
    const [dropped, tapped] = [drag?.corners, drag && event.type === "pointerup"];
    const onKnob = document.elementFromPoint(event.x, event.y)?.matches(".knob");
    drag = null;
    if (dropped) setCorners(game, dropped);
    else if (tapped && !onKnob) placeAt(game, pointOf(event)); // it was meant for the tile beneath
  }
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      event.stopPropagation();
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      drag = { start: [event.x, event.y], from: pointOf(event), before: cornersOf(game), corners: null };
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      // A finger that taps also trembles, but a mouse, or a finger on a handle, may mean a very small step.
      const slack = held === ALL && event.pointerType === "touch" ? TAP_PIXELS : 1;
      if (!drag || (!drag.corners && distance(drag.start, [event.x, event.y]) < slack)) return;
      const by = pointOf(event).map((value, axis) => value - drag.from[axis]);
      drag.corners = shifted(game, drag.before, held, by);
      update();
    },
    onpointerup: drop,
    onpointercancel: drop,
    onclick: (/** @type {Event} */ event) => event.stopPropagation(),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const by = ARROWS[/** @type {keyof ARROWS} */ (event.key)].map((way) => way * step);
      setCorners(game, shifted(game, cornersOf(game), held, by));
    },
  };
}
