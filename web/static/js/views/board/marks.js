// What is drawn over the table: the fields that score, and the evidence for one verdict. Sizes are in tiles.

import { figureUrl, photoUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { between, distance, nearest, pathOf, polygonOf, SIDES } from "../../lib/layout.js";

/** @import {Layout} from "../../lib/layout.js" */

/** @param {Game} game */
export function photoImage({ photo }) {
  const [width, height] = photo.size;
  return h("image", { href: photoUrl(photo), width, height, preserveAspectRatio: "none" });
}

/**
 * Within it, a tile is 100 wide and the origin is at `point`.
 * @type {(layout: {unit: number}, point: Point, classes: string, ...shapes: View[]) => View}
 */
export const at = (layout, point, classes, ...shapes) =>
  h(`g.${classes}`, { transform: `translate(${point}) scale(${layout.unit / 100})` }, shapes);

/** @type {(layout: {unit: number}, point: Point, number: number) => View} */
export const numbered = (layout, point, number) =>
  at(layout, point, "number", h("circle", { r: 14 }), h("text", { y: 6 }, number));

/**
 * A line with a white casing, which shows on any photo.
 * @type {(layout: Layout, kind: string, d: string, width: number, props?: Props) => View}
 */
const line = (layout, kind, d, width, props = {}) => [
  h("path.casing", { d, "stroke-width": layout.unit * (width + 0.06) }),
  h(`path.line.${kind}`, { d, "stroke-width": layout.unit * width, ...props }),
];

/** @type {(layout: Layout, point: Point, kind: string) => View} */
const ring = (layout, point, kind) =>
  at(layout, point, kind, h("circle.casing", { r: 15 }), h("circle.line", { r: 15 }));

/** @param {{unit: number}} layout @param {Point} point @param {string} name @param {string | number} text */
export function tag(layout, point, name, text) {
  const pill = h("rect", { x: -46, y: -23, width: 92, height: 46, rx: 23 });
  const picture = h("image", { href: figureUrl(name), x: -41, y: -20, width: 40, height: 40 });
  return at(layout, point, `tag.${name}`, pill, picture, h("text", { x: 19, y: 10 }, text));
}

/** @type {(layout: Layout, cell: RowAndColumn, kind: string) => View} */
export const frame = (layout, cell, kind) =>
  layout.corners(cell) && line(layout, kind, polygonOf(layout.corners(cell)), 0.06);

/** A tile that is not counted. @param {Layout} layout @param {Point[]} corners */
export const spare = (layout, corners) =>
  line(layout, "spare", `${polygonOf(corners)}M${corners[0]}L${corners[2]}M${corners[1]}L${corners[3]}`, 0.03);

/** @param {Layout} layout @param {Edge} edge */
export const clash = (layout, edge) => line(layout, "clash", pathOf(layout.ends(edge)), 0.07);

/** @param {Game} game */
export const bestEnclosures = (game) => game.scan.enclosures.filter((verdict) => verdict.counted);

/** Each colour keeps to its own side of a fence, since two fields may share one. @param {Layout} layout @param {Verdict[]} fields */
export function outlines(layout, fields) {
  const fences = fields.map(({ sides }) => layout.fences(sides));
  const colours = fields.map(({ id, colour, sides }, n) => {
    const [clip, width] = [`${layout.name}-field-${id}`, layout.unit * 0.22];
    return [
      h("clipPath", { id: clip }, h("path", { d: layout.area(sides) })),
      h(`path.line.${colour}`, { d: fences[n], "stroke-width": width, "clip-path": `url(#${clip})` }),
    ];
  });
  return [colours, h("path.casing", { d: fences.join(""), "stroke-width": layout.unit * 0.04 })];
}

/** Darkens all but these regions. @param {Layout} layout @param {{sides: Edge[]}[]} regions */
function spotlight(layout, regions) {
  const all = { x: -1e5, y: -1e5, width: 2e5, height: 2e5 };
  const lit = h("path.lit", {
    d: layout.area(regions.flatMap(({ sides }) => sides)),
    "stroke-width": layout.unit * 0.1,
  });
  return [
    h("mask", { id: `${layout.name}-light` }, h("rect.unlit", all), lit),
    h("rect.shade", { ...all, mask: `url(#${layout.name}-light)` }),
  ];
}

/** @param {Scan} scan @param {Verdict} verdict */
export const pondsOf = (scan, verdict) => verdict.ponds.map(({ id }) => ({ ...scan.ponds[id], id }));

/** The cells that a verdict's evidence covers. @param {Scan} scan @param {Verdict} verdict */
export const evidenceCells = (scan, verdict) => [
  ...verdict.sides,
  ...verdict.threats.flatMap((threat) => threat.path),
  ...pondsOf(scan, verdict).flatMap((pond) => pond.sides),
];

/** @param {Layout} layout @param {Edge[]} sides */
export const sheepNumbers = (layout, sides) =>
  sides.map((edge, n) => numbered(layout, layout.towards(edge, 0.56), n + 1));

/** @param {Layout} layout @param {Scan} scan @param {Verdict} verdict */
export function verdictMarks(layout, scan, verdict) {
  const ponds = pondsOf(scan, verdict);
  const forests = verdict.forests.filter(({ status }) => status !== "quiet").map(({ id }) => scan.forests[id]);
  const guards = forests.flatMap((forest) => (forest.status === "guarded" ? forest.hunters : []));
  const raiders = ponds.flatMap((pond) => (pond.status === "fisherman" ? pond.fishermen : []));
  const broken = verdict.points ? {} : { "stroke-dasharray": `${layout.unit * 0.08} ${layout.unit * 0.14}` };
  return [
    spotlight(layout, [verdict, ...ponds, ...forests]),
    ponds.map((pond) => line(layout, "pond", layout.fences(pond.sides), 0.03)),
    line(layout, verdict.colour, layout.fences(verdict.sides), 0.06, broken),
    verdict.threats.map((threat) => track(layout, threat)),
    guards.map((cell) => frame(layout, cell, "guard")),
    raiders.map((cell) => frame(layout, cell, "raider")),
    ponds.map((pond) => [
      pond.gaps.map((gap) => ring(layout, layout.towards(gap, 1.12), "pond-gap")),
      catchMarks(layout, scan, pond, verdict.catches[pond.id] ?? 0),
    ]),
    sheepNumbers(layout, verdict.sides),
    verdict.gaps.map((gap) => ring(layout, layout.towards(gap, 1.12), "gap")),
  ];
}

/**
 * A ring on each fish that counts, and their number where it hides the fewest.
 * @param {Layout} layout @param {Scan} scan @param {Pond} pond @param {number | string} count
 */
export function catchMarks(layout, scan, pond, count) {
  const fish = count && !layout.drawn ? fishIn(layout, scan, pond) : [];
  const room = (/** @type {Point} */ point) => Math.min(...fish.map((each) => distance(each, point)));
  const rim = pond.sides.flatMap((edge) => [layout.towards(edge, 1), ...layout.ends(edge)]);
  const spots = [layout.heart(pond.sides), ...rim];
  const spot =
    spots.find((each) => room(each) > layout.unit * 0.5) ?? spots.reduce((a, b) => (room(b) > room(a) ? b : a));
  return [tag(layout, spot, "fish", `+${count}`), fish.map((point) => ring(layout, point, "fish-ring"))];
}

/** A tile may have two ponds, so each fish goes with the nearest side that is water. @param {Layout} layout @param {Scan} scan @param {Pond} pond */
function fishIn(layout, scan, pond) {
  const ours = new Set(pond.sides.map(String));
  return scan.tiles.flatMap(({ row, col, sides, fish = [] }) => {
    const shores = [...SIDES]
      .filter((_, n) => sides[n] === "pond")
      .map((side) => /** @type {Edge} */ ([row, col, side]));
    return fish.filter((point) => ours.has(String(nearest(shores, (edge) => layout.towards(edge, 1), point))));
  });
}

/** A wolf's way through his forest, which ends on the fence. @param {Layout} layout @param {Threat} threat */
export function wayOf(layout, threat) {
  const fence = between(layout.towards(threat.field_side, 0.9), layout.towards(threat.forest_side, 0.9), 0.5);
  // It keeps to the middle of each forest side, since a tile's centre may lie on a fence.
  const centres = threat.path.map((cell) => layout.centre(cell));
  const steps = centres.slice(1).flatMap((to, index) => [0.3, 0.7].map((share) => between(centres[index], to, share)));
  return [...steps, layout.towards(threat.forest_side, 0.4), fence];
}

/** Dots from the wolf to a cross on the fence. @param {Layout} layout @param {Threat} threat */
export function track(layout, threat) {
  const way = wayOf(layout, threat);
  return h(
    "g.track",
    frame(layout, threat.wolf, "raider"),
    line(layout, "raider", pathOf(way), 0.08, { "stroke-dasharray": `0 ${layout.unit * 0.14}` }),
    at(layout, way.at(-1), "bite", h("circle", { r: 16 }), h("path", { d: "M-7,-7L7,7M7,-7L-7,7" })),
  );
}
