// Two layouts in view, such as another game or a lid that pictures one: the players tap theirs.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { distance, middleOf, polygonOf } from "../../lib/layout.js";
import { go } from "../../store/navigation.js";
import { regrid } from "../../store/photos.js";
import { numbered } from "../board/marks.js";
import { isNarrow } from "../board/viewport.js";
import { button, heading } from "../parts.js";
import { photoView } from "./grid.js";

/** @param {Game} game @returns {Panel} */
export function layoutsPanel(game) {
  const { text, hint, layouts } = game.scan.several;
  const leftToRight = [...layouts].sort((one, other) => middleOf(one.corners)[0] - middleOf(other.corners)[0]);
  const choices = leftToRight
    .map((layout) => layouts.indexOf(layout))
    .map((number) => button("primary", () => regrid(game, { number }), t("Layout {n}", { n: number + 1 })));
  const panel = h(
    "section.card",
    heading("layouts", text),
    h("div.pair", choices),
    h("p.hint", hint),
    h(
      "div.links",
      button("quiet", () => go("retake"), t("Retake")),
      !game.photo.mosaic && button("quiet", () => go("grid"), t("Point out one tile")),
    ),
  );
  return { panel, picture: picture(game, layouts) };
}

/** @param {Game} game @param {Outlined[]} layouts */
function picture(game, layouts) {
  const unit = Math.max(...game.photo.size) / (isNarrow() ? 3 : 7);
  const outlines = layouts.map(({ outline }) => polygonOf(outline));

  /** Where outlines overlap, the tap is for the one whose number is nearer. @param {Point} point */
  function onclick(point) {
    const pen = document.createElement("canvas").getContext("2d");
    const under = layouts.filter((_, index) => pen.isPointInPath(new Path2D(outlines[index]), point[0], point[1]));
    const away = (/** @type {Outlined} */ { corners }) => distance(middleOf(corners), point);
    const [tapped] = under.sort((one, other) => away(one) - away(other));
    if (tapped) regrid(game, { number: layouts.indexOf(tapped) });
  }

  const numbers = layouts.map(({ corners }, index) => numbered({ unit }, middleOf(corners), index + 1));
  const shapes = outlines.map((d) => h("path.quad.layout", { d }));
  return photoView(game, onclick, h("g", { "aria-hidden": true }, shapes, h("g.marks", numbers)));
}
