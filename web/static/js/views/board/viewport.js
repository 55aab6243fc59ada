// A picture that can be zoomed and moved: by pinching, dragging, the wheel, or its buttons.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { clamp, distance, middleOf, viewBoxOf } from "../../lib/layout.js";
import { setZoom } from "../../store/display.js";
import { state } from "../../store/state.js";
import { iconButton } from "../parts.js";

export const TAP_PIXELS = 8;
const CLOSEST = 12; // times the whole

/** @type {Map<number, Point>} the gesture that is under way */
const fingers = new Map();
let travelled = 0;

/** @param {MouseEvent} event @returns {Point} */
export const onScreen = (event) => [event.clientX, event.clientY];

/** Where a place on the screen is in the picture. @param {SVGSVGElement} svg @param {Point} point @returns {Point} */
export function pointIn(svg, [x, y]) {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  return [point.x, point.y];
}

export const isNarrow = () => innerWidth < 900; // where the style sheets put the panel under the board

/** @param {Rectangle} whole @param {Rectangle} old @param {number} factor @param {Point} about @param {Point} by */
function moved(whole, old, factor, [x, y], [dx, dy] = [0, 0]) {
  const share = Math.max(old.width / whole.width, old.height / whole.height);
  const scale = clamp(share / factor, 1 / CLOSEST, Math.max(share, 1.2)) / share;
  const [width, height] = [old.width * scale, old.height * scale];
  const left = clamp(x + (old.x - x) * scale - dx, whole.x - width / 2, whole.x + whole.width - width / 2);
  const top = clamp(y + (old.y - y) * scale - dy, whole.y - height / 2, whole.y + whole.height - height / 2);
  return { x: left, y: top, width, height };
}

/**
 * `whole` is the box round everything, and `framed` the part shown until the players move it.
 * @param {{whole: Rectangle, framed?: Rectangle, label: string, onclick: (point: Point) => unknown}} view
 * @param {View[]} shapes
 */
export function viewport({ whole, framed = whole, label, onclick }, ...shapes) {
  /** @type {(factor: number, about: Point, by?: Point) => void} */
  const move = (factor, about, by) => setZoom(moved(whole, state.zoom ?? framed, factor, about, by));

  /** @param {PointerEvent & {currentTarget: SVGSVGElement}} event */
  function onpointermove(event) {
    if (!fingers.has(event.pointerId)) return;
    const [svg, before] = [event.currentTarget, [...fingers.values()]];
    travelled += distance(fingers.get(event.pointerId), onScreen(event));
    const after = [...fingers.set(event.pointerId, onScreen(event)).values()];
    // Until the picture is zoomed, one finger scrolls the page.
    if (travelled < TAP_PIXELS || (event.pointerType === "touch" && fingers.size === 1 && !state.zoom)) return;
    svg.setPointerCapture(event.pointerId);
    const [from, to] = [before, after].map((points) => pointIn(svg, middleOf(points)));
    const factor = fingers.size === 2 ? distance(after[0], after[1]) / distance(before[0], before[1]) || 1 : 1;
    move(factor, from, [to[0] - from[0], to[1] - from[1]]);
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    if (event.isPrimary) {
      travelled = 0;
      fingers.clear();
    }
    if (event.button === 0) fingers.set(event.pointerId, onScreen(event));
  }

  /** @param {WheelEvent & {currentTarget: SVGSVGElement}} event */
  function onwheel(event) {
    event.preventDefault();
    move(Math.exp(-clamp(event.deltaY, -100, 100) / 300), pointIn(event.currentTarget, onScreen(event)));
  }

  const box = state.zoom ?? framed;
  /** @type {Point} */
  const centre = [box.x + box.width / 2, box.y + box.height / 2];
  const lift = (/** @type {PointerEvent} */ event) => fingers.delete(event.pointerId);
  /** @type {Props} */
  const gestures = {
    onclick: (event) => travelled < TAP_PIXELS && onclick(pointIn(event.currentTarget, onScreen(event))),
    ontouchmove: (event) => event.touches.length > 1 && event.preventDefault(),
    ...{ onpointerdown, onpointermove, onwheel, onpointerup: lift, onpointercancel: lift, onpointerleave: lift },
  };
  const style = `aspect-ratio: ${framed.width / framed.height}`;
  const look = { class: state.zoom && "zoomed", viewBox: viewBoxOf(box), style, role: "group", "aria-label": label };
  return [
    h("svg.viewport", { ...look, ...gestures }, shapes),
    h(
      "div.zoom",
      iconButton("minus", t("Zoom out"), () => move(1 / 1.5, centre)),
      iconButton("plus", t("Zoom in"), () => move(1.5, centre)),
      iconButton("fit", t("Show the whole table"), () => setZoom(framed === whole ? null : whole)),
    ),
  ];
}
