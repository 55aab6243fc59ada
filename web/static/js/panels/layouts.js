// @ts-check
// Two layouts in view, such as another game or a lid that pictures one: the players tap theirs.

import { chooseLayout } from "../actions.js";
import { photoImage } from "../board/board.js";
import { distance, middleOf, pathOf } from "../board/layout.js";
import { at } from "../board/marks.js";
import { isNarrow, viewport } from "../board/viewport.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, heading, icon } from "../parts.js";
import { go } from "../state.js";

/** @typedef {{outline: Point[], corners: Point[]}} Outlined */

/** @param {Game} game */
export function layoutsPanel(game) {
  /** @type {{text: string, layouts: Outlined[]}} */
  const { text, layouts } = game.scan.several;
  const choices = layouts.map((_, index) =>
    button("primary", () => chooseLayout(game, index), t("Layout {n}", { n: index + 1 })),
  );
  const panel = h(
    "section.card",
    heading("layouts", text),
    h("p", t("Tap yours on the photo, or press its number.")),
    h("p.hint", t("If they are one game, push them together and retake.")),
    h("div.pair", choices),
    h(
      "div.pair",
      button("plain", () => go("retake"), icon("camera"), t("Retake")),
      !game.photo.mosaic && button("plain", () => go("grid"), icon("grid"), t("Point out one tile")),
    ),
  );
  return { panel, picture: picture(game, layouts) };
}

/** @param {Game} game @param {Outlined[]} layouts */
function picture(game, layouts) {
  const [width, height] = game.photo.size;
  const whole = { x: 0, y: 0, width, height };
  const unit = Math.max(width, height) / (isNarrow() ? 3 : 7);
  const outlines = layouts.map(({ outline }) => `${pathOf(outline)}z`);

  /** Where outlines overlap, the tap is for the one whose number is nearer. @param {Point} point */
  function onclick(point) {
    const pen = document.createElement("canvas").getContext("2d");
    const under = layouts.filter((_, index) => pen.isPointInPath(new Path2D(outlines[index]), point[0], point[1]));
    const away = (/** @type {Outlined} */ { corners }) => distance(middleOf(corners), point);
    const [tapped] = under.sort((one, other) => away(one) - away(other));
    if (tapped) chooseLayout(game, layouts.indexOf(tapped));
  }

  const numbers = layouts.map(({ corners }, index) =>
    at({ unit }, middleOf(corners), "number", h("circle", { r: 14 }), h("text", { y: 6 }, index + 1)),
  );
  const shapes = outlines.map((d) => h("path.quad.layout", { d }));
  return viewport(
    { whole, framed: whole, onclick, label: t("The photo") },
    h("g", { "aria-hidden": true }, photoImage(game), shapes, h("g.marks", numbers)),
  );
}
