// When no grid is found, or the wrong one: four handles to drag onto the corners of one tile.

import { setGrid, undo } from "../actions.js";
import { ARROWS, photoImage } from "../board/board.js";
import { boxAround, distance, middleOf, pathOf, SQUARE } from "../board/layout.js";
import { clamp, isNarrow, onScreen, pointIn, viewport } from "../board/viewport.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, closableHeading, heading, icon, list } from "../parts.js";
import { amend, go, state, update } from "../state.js";

let drag = null; // where it began, and the corners then and now

function cornersOf({ photo }) {
  const [width, height] = photo.size;
  const half = Math.max(width, height) / 24;
  return drag?.corners ?? state.place.corners ?? SQUARE.map(([x, y]) => [width / 2 + x * half, height / 2 + y * half]);
}

function shifted({ photo }, corners, held, by) {
  const move = (corner) => corner.map((value, axis) => clamp(value + by[axis], 0, photo.size[axis]));
  return corners.map((corner, index) => (held.includes(index) ? move(corner) : corner));
}

export function gridPanel(game) {
  const panel = h(
    "section.card",
    game.scan ? closableHeading("grid", t("Point out one tile")) : heading("no-grid", t("No tiles were found")),
    !game.scan && h("p", t("Show Moutons one tile, and it will find the others.")),
    list("ol.steps", [
      t("Tap a tile near the middle of the table."),
      t("Drag the four handles until the frame fits its corners."),
    ]),
    button("primary.wide", () => setGrid(game, cornersOf(game)), t("Read from this tile")),
    h(
      "div.pair",
      button("plain", () => go("retake"), icon("camera"), t("Retake")),
      !game.scan && game.undo && button("plain", () => undo(game), icon("undo"), t("Previous photo")),
    ),
  );
  return { panel, picture: picture(game) };
}

function picture(game) {
  const [width, height] = game.photo.size;
  const whole = { x: 0, y: 0, width, height };
  const corners = cornersOf(game);
  const middle = middleOf(corners);
  const view = state.zoom ?? whole;
  const knob = Math.min(view.width, view.height) / (isNarrow() ? 17 : 36);

  function onclick([x, y]) {
    const moved = shifted(game, corners, [0, 1, 2, 3], [x - middle[0], y - middle[1]]);
    amend({ corners: moved });
    update({ zoom: state.zoom ?? boxAround(moved, distance(corners[0], corners[2]) * 0.8) });
  }

  // Each knob stands off from its corner, so that the finger does not hide what it is aiming at.
  const handle = (corner, index) => {
    const [cx, cy] = corner.map((value, axis) => value + SQUARE[index][axis] * knob * 1.5);
    const label = t("Corner {n}. Move it with the arrow keys.", { n: index + 1 });
    return h(
      "g.handle",
      { role: "button", tabindex: 0, "aria-label": label, ...draggable(game, [index], knob / 4) },
      h("path", { d: pathOf([corner, [cx, cy]]) }),
      h("circle.reach", { cx, cy, r: knob * 1.5 }),
      h("circle.knob", { cx, cy, r: knob }),
    );
  };
  const label = t("The frame. Move it with the arrow keys.");
  const frame = { d: `${pathOf(corners)}z`, role: "button", tabindex: 0, "aria-label": label };
  return viewport(
    { whole, framed: whole, onclick, label: t("The photo") },
    h("g", { "aria-hidden": true }, photoImage(game)),
    h("path.quad", { ...frame, ...draggable(game, [0, 1, 2, 3], knob) }),
    corners.map(handle),
  );
}

function draggable(game, held, step) {
  const pointOf = (event) => pointIn(event.currentTarget.ownerSVGElement, onScreen(event));
  function drop() {
    if (drag) amend({ corners: drag.corners });
    drag = null;
  }
  return {
    onpointerdown(event) {
      event.stopPropagation();
      event.currentTarget.setPointerCapture(event.pointerId);
      drag = { from: pointOf(event), before: cornersOf(game), corners: cornersOf(game) };
    },
    onpointermove(event) {
      if (!drag) return;
      const by = pointOf(event).map((value, axis) => value - drag.from[axis]);
      drag.corners = shifted(game, drag.before, held, by);
      update();
    },
    onpointerup: drop,
    onpointercancel: drop,
    onclick: (event) => event.stopPropagation(),
    onkeydown(event) {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const by = ARROWS[event.key].map((way) => way * step);
      amend({ corners: shifted(game, cornersOf(game), held, by) });
    },
  };
}
