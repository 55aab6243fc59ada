// Where each cell lies, in the photo or on the drawn board. Points are [x, y], and boxes {x, y, width, height}.

export const SIDES = "NESW";
export const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const DRAWN_TILE = 100;

export const keyOf = ({ row, col }) => `${row},${col}`;
export const between = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];
export const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
/** @returns {[number, number]} */
export const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);
export const pathOf = (points) => `M${points.map((point) => point.map((n) => n.toFixed(1))).join("L")}`;

export function nearest(items, pointOf, target) {
  return items.reduce((best, item) =>
    distance(pointOf(item), target) < distance(pointOf(best), target) ? item : best,
  );
}

/** The tiles, then the empty cells round them, which have no `face`. */
export const cellsOf = (game) => [...(game.scan?.tiles ?? []), ...game.vacancies];
export const cellAt = (game, row, col) => cellsOf(game).find((cell) => cell.row === row && cell.col === col);
export const cellOf = (game, id) => cellsOf(game).find((cell) => String(cell.id) === String(id));

export function boxAround(points, margin, least = 0) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const span = Math.max(high - low + 2 * margin, least);
    return [(low + high - span) / 2, span];
  });
  return { x, y, width, height };
}

/** An edge is one side of a tile: [row, col, "N"]. */
export class Layout {
  constructor(game, drawn) {
    this.cells = new Map(cellsOf(game).map((cell) => [keyOf(cell), drawn ? drawnCorners(cell) : cell.corners]));
    const tiles = game.scan.tiles.map((tile) => this.cells.get(keyOf(tile)));
    this.unit = tiles.reduce((sum, [a, b, c]) => sum + distance(a, b) + distance(b, c), 0) / tiles.length / 2;
    this.tileCorners = tiles.flat();
    this.drawn = drawn;
    this.mask = "spotlight"; // its id, which two boards on one page cannot share
  }

  corners([row, col]) {
    return this.cells.get(keyOf({ row, col }));
  }

  centre(cell) {
    return middleOf(this.corners(cell));
  }

  ends(edge) {
    const [corners, side] = [this.corners(edge), SIDES.indexOf(edge[2])];
    return [corners[side], corners[(side + 1) % 4]];
  }

  /** A point on the way from the tile's centre (0) to the middle of the side (1). */
  towards(edge, reach) {
    return between(this.centre(edge), middleOf(this.ends(edge)), reach);
  }

  area(edges) {
    return edges.map((edge) => `${pathOf([...this.ends(edge), this.centre(edge)])}z`).join("");
  }

  /** The half diagonals where a region ends. */
  fences(edges) {
    const inside = new Set(edges.map(String));
    const rails = edges.flatMap(([row, col, side]) => {
      const beside = [3, 1].map((turns) => SIDES[(SIDES.indexOf(side) + turns) % 4]);
      const ends = this.ends([row, col, side]).filter((_, end) => !inside.has(String([row, col, beside[end]])));
      return ends.map((end) => pathOf([end, this.centre([row, col])]));
    });
    return rails.join("");
  }

  /** A point within a region, near its middle. */
  heart(edges) {
    const spots = edges.map((edge) => this.towards(edge, 1));
    return nearest(spots, (spot) => spot, middleOf(spots));
  }
}

const drawnCorners = ({ row, col }) =>
  SQUARE.map(([x, y]) => [col + (x + 1) / 2, row + (y + 1) / 2].map((n) => n * DRAWN_TILE));
