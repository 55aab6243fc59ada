"""The tiles on the table."""

from collections.abc import Callable, Collection, ItemsView, Iterable, Iterator, Mapping
from typing import TypeVar

from moutons.scorer.board.face import Face
from moutons.scorer.board.terrain import OPPOSITE, SIDES, STEPS, Side, Terrain

Cell = tuple[int, int]  # row and column; either may be negative
Edge = tuple[int, int, Side]  # one side of the tile at a row and column
Node = TypeVar("Node")


def beyond(cell: Cell, side: Side) -> Cell:
    """The cell that a side faces."""
    down, right = STEPS[side]
    return cell[0] + down, cell[1] + right


def connected(nodes: Collection[Node], neighbours: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """The sets of nodes that lead to each other, in the order of their first ones."""
    unseen = set(nodes)
    for start in nodes:
        if start in unseen:
            unseen.remove(start)
            group = [start]
            for node in group:
                for other in filter(unseen.__contains__, neighbours(node)):
                    unseen.remove(other)
                    group.append(other)
            yield group


def groups_of(cells: Collection[Cell]) -> list[list[Cell]]:
    """The sets of cells that touch side to side, the largest first."""
    return sorted(connected(cells, lambda cell: [beyond(cell, side) for side in SIDES]), key=len, reverse=True)


class Board(Mapping[Cell, Face]):
    """An immutable mapping from cell to face. It iterates in reading order."""

    __slots__ = ("_faces",)

    def __init__(self, faces: Mapping[Cell, Face]) -> None:
        self._faces = {cell: faces[cell] for cell in sorted(faces)}

    def __getitem__(self, cell: Cell) -> Face:
        return self._faces[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._faces)

    def __len__(self) -> int:
        return len(self._faces)

    def __contains__(self, cell: object) -> bool:
        return cell in self._faces

    def __hash__(self) -> int:
        return hash(tuple(self._faces.items()))

    def __repr__(self) -> str:
        return f"Board({self._faces!r})"

    def items(self) -> ItemsView[Cell, Face]:
        return self._faces.items()  # several times faster than Mapping's

    def with_tile(self, cell: Cell, face: Face) -> "Board":
        """A copy with one tile laid or replaced."""
        return self.with_tiles({cell: face})

    def with_tiles(self, faces: Mapping[Cell, Face]) -> "Board":
        """A copy with several tiles laid or replaced."""
        return Board({**self._faces, **faces})

    def without(self, cell: Cell) -> "Board":
        """A copy with one cell empty."""
        return Board({other: face for other, face in self._faces.items() if other != cell})

    def turned(self, quarter_turns: int) -> "Board":
        """The whole layout turned clockwise, and moved so that its rows and columns start at 0."""
        faces = {cell: face.turned(quarter_turns) for cell, face in self.items()}
        for _ in range(quarter_turns % 4):
            faces = {(col, -row): face for (row, col), face in faces.items()}
        rows, cols = Board(faces).extent()
        return Board({(row - rows.start, col - cols.start): face for (row, col), face in faces.items()})

    def extent(self) -> tuple[range, range]:
        """The rows and the columns that the tiles span."""
        if not self._faces:
            return range(0), range(0)
        rows, cols = zip(*self._faces, strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)

    def around(self, cell: Cell) -> tuple[Terrain | None, ...]:
        """What the neighbours show to each side of a cell: None where the table is bare."""
        row, col = cell
        neighbours = [self._faces.get((row + down, col + right)) for down, right in STEPS]
        return tuple([face.sides[side] if face else None for face, side in zip(neighbours, OPPOSITE, strict=True)])

    def groups(self) -> list[list[Cell]]:
        """The sets of tiles that touch side to side, the largest first. A legal board has one."""
        return groups_of(self._faces)

    def clashes(self) -> list[tuple[Cell, Side]]:
        """Each seam where two terrains meet, named by its east or south side. A legal board has none."""
        faces, seams = self._faces, ((Side.E, Side.W, 0, 1), (Side.S, Side.N, 1, 0))
        return [
            ((row, col), side)
            for (row, col), face in faces.items()
            for side, facing, down, right in seams
            if (other := faces.get((row + down, col + right))) and other.sides[facing] is not face.sides[side]
        ]
