// What is drawn over the board: the best enclosures, and the evidence for one verdict. Sizes are in tiles.

import { h } from "../dom.js";
import { figureUrl } from "../server.js";
import { between, distance, nearest, pathOf, SIDES } from "./layout.js";

/** Within it, a tile is 100 wide and the origin is at `point`. */
export const at = (layout, point, kind, ...shapes) =>
  h(`g.${kind}`, { transform: `translate(${point}) scale(${layout.unit / 100})` }, shapes);

export const placeNumber = (layout, cell, number) =>
  at({ unit: layout.unit * 2.6 }, layout.centre(cell), "number", h("circle", { r: 14 }), h("text", { y: 6 }, number));

/** A line with a white casing, which shows on any photo. */
const line = (layout, kind, d, width, props = {}) => [
  h("path.casing", { d, "stroke-width": layout.unit * (width + 0.06) }),
  h(`path.line.${kind}`, { d, "stroke-width": layout.unit * width, ...props }),
];

const ring = (layout, edge, kind) =>
  at(layout, layout.towards(edge, 1.12), kind, h("circle.casing", { r: 15 }), h("circle.line", { r: 15 }));

function tag(layout, point, name, text) {
  const pill = h("rect", { x: -46, y: -23, width: 92, height: 46, rx: 23 });
  const picture = h("image", { href: figureUrl(name), x: -41, y: -20, width: 40, height: 40 });
  return at(layout, point, `tag.${name}`, pill, picture, h("text", { x: 19, y: 10 }, text));
}

export const frame = (layout, cell, kind) => line(layout, kind, `${pathOf(layout.corners(cell))}z`, 0.06);

/** A tile that is not counted. */
export const spare = (layout, corners) =>
  line(layout, "spare", `${pathOf(corners)}zM${corners[0]}L${corners[2]}M${corners[1]}L${corners[3]}`, 0.03);

export const clash = (layout, edge) => line(layout, "clash", pathOf(layout.ends(edge)), 0.07);

export const bestEnclosures = (game) => game.scan.enclosures.filter((verdict) => verdict.counted);

/** Darkens all but these regions. The stroke covers the seams between their tiles. */
function spotlight(layout, regions, kind) {
  const edges = regions.flatMap((region) => region.sides);
  const all = { x: -1e5, y: -1e5, width: 2e5, height: 2e5 };
  const lit = h("path.lit", { d: layout.area(edges), "stroke-width": layout.unit * 0.1 });
  return [
    h("mask", { id: layout.mask }, h("rect.unlit", all), lit),
    h(`rect.shade.${kind}`, { ...all, mask: `url(#${layout.mask})` }),
  ];
}

/** `frames` go over the shade, and under the tags. */
export function bestMarks(layout, game, frames = []) {
  const best = bestEnclosures(game);
  return [
    best.length > 0 && spotlight(layout, best, "faint"),
    best.map((verdict) => line(layout, verdict.colour, layout.fences(verdict.sides), 0.07)),
    frames,
    best.map((verdict) => tag(layout, layout.heart(verdict.sides), verdict.colour, verdict.points)),
  ];
}

const pondsOf = (scan, verdict) => verdict.ponds.map(({ id }) => scan.ponds[id]);

/** The cells that a verdict's evidence covers. */
export const evidenceCells = (scan, verdict) => [
  ...verdict.sides,
  ...verdict.threats.flatMap((threat) => threat.path),
  ...pondsOf(scan, verdict).flatMap((pond) => pond.sides),
];

export function verdictMarks(layout, scan, verdict) {
  const ponds = pondsOf(scan, verdict);
  const forests = verdict.forests.filter(({ status }) => status !== "quiet").map(({ id }) => scan.forests[id]);
  const guards = forests.flatMap((forest) => (forest.status === "guarded" ? forest.hunters : []));
  const raiders = ponds.flatMap((pond) => (pond.status === "fisherman" ? pond.fishermen : []));
  const broken = verdict.points ? {} : { "stroke-dasharray": `${layout.unit * 0.08} ${layout.unit * 0.14}` };
  return [
    spotlight(layout, [verdict, ...ponds, ...forests], "deep"),
    ponds.map((pond) => line(layout, "pond", layout.fences(pond.sides), 0.03)),
    line(layout, verdict.colour, layout.fences(verdict.sides), 0.06, broken),
    verdict.threats.map((threat) => track(layout, threat)),
    guards.map((cell) => frame(layout, cell, "guard")),
    raiders.map((cell) => frame(layout, cell, "raider")),
    ponds.map((pond) => [
      pond.gaps.map((gap) => ring(layout, gap, "pond-gap")),
      catchMarks(layout, scan, pond, verdict.catches[pond.id] ?? 0),
    ]),
    verdict.sides.map((edge, index) =>
      at(layout, layout.towards(edge, 0.56), "number", h("circle", { r: 14 }), h("text", { y: 6 }, index + 1)),
    ),
    verdict.gaps.map((gap) => ring(layout, gap, "gap")),
  ];
}

/** A ring on each fish that counts, and their number where it hides the fewest. */
function catchMarks(layout, scan, pond, count) {
  const fish = count && !layout.drawn ? fishIn(layout, scan, pond) : [];
  const room = (point) => Math.min(...fish.map((each) => distance(each, point)));
  const spots = [
    layout.heart(pond.sides),
    ...pond.sides.flatMap((edge) => [layout.towards(edge, 1), ...layout.ends(edge)]),
  ];
  const spot =
    spots.find((each) => room(each) > layout.unit * 0.5) ?? spots.reduce((a, b) => (room(b) > room(a) ? b : a));
  const circles = ["casing", "line"].map((kind) => h(`circle.${kind}`, { r: 16 }));
  return [tag(layout, spot, "fish", `+${count}`), fish.map((point) => at(layout, point, "fish-ring", circles))];
}

/** A tile may have two ponds, so each fish goes with the nearest side that is water. */
function fishIn(layout, scan, pond) {
  const ours = new Set(pond.sides.map(String));
  return scan.tiles.flatMap(({ row, col, face, fish = [] }) => {
    const shores = [...SIDES].filter((_, n) => face[n] === "P").map((side) => [row, col, side]);
    const inPond = (point) => ours.has(String(nearest(shores, (edge) => layout.towards(edge, 1), point)));
    return fish.filter(inPond);
  });
}

/** Dots from the wolf, through his forest, to a cross on the fence. */
function track(layout, threat) {
  const fence = between(layout.towards(threat.field_side, 0.9), layout.towards(threat.forest_side, 0.9), 0.5);
  // It keeps to the middle of each forest side, since a tile's centre may lie on a fence.
  const centres = threat.path.map((cell) => layout.centre(cell));
  const steps = centres.slice(1).flatMap((to, index) => [0.3, 0.7].map((share) => between(centres[index], to, share)));
  const way = pathOf([...steps, layout.towards(threat.forest_side, 0.4), fence]);
  return h(
    "g.track",
    frame(layout, threat.wolf, "raider"),
    line(layout, "raider", way, 0.08, { "stroke-dasharray": `0 ${layout.unit * 0.14}` }),
    at(layout, fence, "bite", h("circle", { r: 16 }), h("path", { d: "M-7,-7L7,7M7,-7L-7,7" })),
  );
}
