// Where each cell lies, in the photo or on the drawn board.

export const SIDES = "NESW";
export const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const DRAWN_TILE = 100;

/** @param {{row: number, col: number}} cell */
export const keyOf = ({ row, col }) => `${row},${col}`;
/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const between = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];
/** @param {Point} from @param {Point} to */
export const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** @param {Point[]} points @returns {Point} */
export const middleOf = (points) => [
  sum(points.map(([x]) => x)) / points.length,
  sum(points.map(([, y]) => y)) / points.length,
];
/** By two sides, since any corner may come first. @param {Point[][]} quads */
export const meanWidth = (quads) => sum(quads.map(([a, b, c]) => distance(a, b) + distance(b, c))) / 2 / quads.length;
/** @param {Point[]} points */
export const pathOf = (points) => `M${points.map((point) => point.map((n) => n.toFixed(1))).join("L")}`;
/** @param {Point[]} points */
export const polygonOf = (points) => `${pathOf(points)}z`;

/** @param {Rectangle} box */
export const viewBoxOf = ({ x, y, width, height }) => `${x} ${y} ${width} ${height}`;
/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @template T @param {T[]} items @param {(item: T) => Point} pointOf @param {Point} target */
export function nearest(items, pointOf, target) {
  return items.reduce((best, item) =>
    distance(pointOf(item), target) < distance(pointOf(best), target) ? item : best,
  );
}

/** The tiles, then the empty cells round them, which have no `face`. @param {Game} game */
export const cellsOf = (game) => [...(game.scan?.tiles ?? []), ...game.vacancies];
/** @param {Game} game @param {RowAndColumn} place */
export const cellAt = (game, [row, col]) => cellsOf(game).find((cell) => cell.row === row && cell.col === col);
/** @param {Game} game @param {Id} id */
export const cellOf = (game, id) => cellsOf(game).find((cell) => String(cell.id) === String(id));

/** The verdict on the field that has this side, if it is a field's. @param {Game} game @param {{id?: Id, side?: string}} place */
export function verdictAt(game, { id, side }) {
  const cell = cellOf(game, id);
  const isIt = (/** @type {Edge} */ edge) => String(edge) === String([cell.row, cell.col, side]);
  return cell && game.scan.enclosures.find((verdict) => verdict.sides.some(isIt));
}

/** @param {Point[]} points @param {number} margin @returns {Rectangle} */
export function boxAround(points, margin, least = 0) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const span = Math.max(high - low + 2 * margin, least);
    return [(low + high - span) / 2, span];
  });
  return { x, y, width, height };
}

/** The places of a game's cells. Its `unit` is a tile's width. */
export class Layout {
  /** @param {Game} game @param {boolean} drawn @param {string} name which two layouts on one page cannot share */
  constructor(game, drawn = false, name = "table") {
    this.cells = new Map(cellsOf(game).map((cell) => [keyOf(cell), drawn ? drawnCorners(cell) : cell.corners]));
    const tiles = game.scan.tiles.map((tile) => this.cells.get(keyOf(tile)));
    this.unit = meanWidth(tiles);
    this.tileCorners = tiles.flat();
    this.drawn = drawn;
    this.name = name;
    /** @type {Map<string, Point[]>} the tiles' corners that meet at each crossing of the grid */
    this.crossings = new Map();
    for (const { row, col } of game.scan.tiles) {
      this.corners([row, col]).forEach((corner, number) => {
        const key = crossing([row, col], number);
        this.crossings.set(key, [...(this.crossings.get(key) ?? []), corner]);
      });
    }
  }

  /** @param {RowAndColumn} cell */
  corners([row, col]) {
    return this.cells.get(keyOf({ row, col }));
  }

  /** @param {RowAndColumn} cell */
  centre(cell) {
    return middleOf(this.corners(cell));
  }

  /** A side's two ends. They are shared with the neighbours, or a gap between tiles would break an outline. @param {Edge} edge */
  ends(edge) {
    const side = SIDES.indexOf(edge[2]);
    return [side, (side + 1) % 4].map((corner) => middleOf(this.crossings.get(crossing(edge, corner))));
  }

  /** A point on the way from the tile's centre (0) to the middle of the side (1). @param {Edge} edge @param {number} reach */
  towards(edge, reach) {
    const [corners, side] = [this.corners(edge), SIDES.indexOf(edge[2])];
    return between(this.centre(edge), middleOf([corners[side], corners[(side + 1) % 4]]), reach);
  }

  /** @param {Edge[]} edges */
  area(edges) {
    return edges.map((edge) => polygonOf([...this.ends(edge), this.centre(edge)])).join("");
  }

  /** The half diagonals where a region ends. @param {Edge[]} edges */
  fences(edges) {
    const inside = new Set(edges.map(String));
    const rails = edges.flatMap(([row, col, side]) => {
      const beside = [3, 1].map((turns) => SIDES[(SIDES.indexOf(side) + turns) % 4]);
      const ends = this.ends([row, col, side]).filter((_, end) => !inside.has(String([row, col, beside[end]])));
      return ends.map((end) => pathOf([end, this.centre([row, col])]));
    });
    return rails.join("");
  }

  /** A point within a region, near its middle. @param {Edge[]} edges */
  heart(edges) {
    const spots = edges.map((edge) => this.towards(edge, 1));
    return nearest(spots, (spot) => spot, middleOf(spots));
  }

  /** The box round all the tiles and these other cells. @param {RowAndColumn[]} others @param {number} margin in tiles */
  whole(others = [], margin = 0.3) {
    return boxAround([...this.tileCorners, ...others.flatMap((cell) => this.corners(cell) ?? [])], this.unit * margin);
  }

  /** The box round some cells. @param {RowAndColumn[]} cells @param {number} least its sides, in tiles */
  around(cells, least) {
    const corners = cells.flatMap((cell) => this.corners(cell) ?? []);
    return boxAround(corners, this.unit * 0.5, this.unit * least);
  }
}

/** @param {RowAndColumn} cell @param {number} corner */
const crossing = ([row, col], corner) => `${2 * row + SQUARE[corner][1]},${2 * col + SQUARE[corner][0]}`;

/** @param {Cell} cell @returns {Point[]} */
const drawnCorners = ({ row, col }) =>
  SQUARE.map(([x, y]) => [(col + (x + 1) / 2) * DRAWN_TILE, (row + (y + 1) / 2) * DRAWN_TILE]);
