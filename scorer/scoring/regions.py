"""The regions of a board: what is joined, what is closed, and what borders what (rules 1 to 3)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from moutons.scorer.board.board import Board, Cell, Edge
from moutons.scorer.board.face import Face
from moutons.scorer.board.patches import Patch
from moutons.scorer.board.terrain import OPPOSITE, STEPS, Terrain


@dataclass(slots=True, eq=False)
class Region:
    """An enclosure, forest, pond or village. Regions compare by identity, and sort in reading order."""

    number: int
    terrain: Terrain
    patches: list[tuple[Cell, Patch]] = field(default_factory=list)
    size: int = 0  # its sides, and so a field's sheep
    gaps: list[Edge] = field(default_factory=list)  # its sides that face the bare table or another terrain
    borders: set["Region"] = field(default_factory=set)  # the forests and ponds beside a field

    def __lt__(self, other: "Region") -> bool:
        return self.number < other.number

    def edges(self) -> Iterator[Edge]:
        return ((row, col, side) for (row, col), patch in self.patches for side in patch.sides)


@dataclass(frozen=True)
class Landscape:
    """A board, divided into regions."""

    board: Board
    regions: dict[Terrain, list[Region]]
    region_at: dict[Cell, list[Region]]  # by side


_UNSEEN = Region(-1, Terrain.VILLAGE)


def find_regions(board: Board) -> Landscape:
    """Flood each region in turn. This is the scorer's inner loop, so it visits each side once."""
    faces = dict(board.items())
    region_at = {cell: [_UNSEEN] * 4 for cell in faces}
    regions: dict[Terrain, list[Region]] = {terrain: [] for terrain in Terrain}
    numbers = count()
    for cell, face in faces.items():
        owners = region_at[cell]
        for patch in face.division.patches:
            if owners[patch.sides[0]] is _UNSEEN:
                region = Region(next(numbers), patch.terrain)
                _flood(region, cell, patch, faces, region_at)
                regions[patch.terrain].append(region)
        for field_side, wild_side in face.division.fences:
            owners[field_side].borders.add(owners[wild_side])
    return Landscape(board, regions, region_at)


def _flood(
    region: Region, start: Cell, first: Patch, faces: dict[Cell, Face], region_at: dict[Cell, list[Region]]
) -> None:
    terrain, patches = region.terrain, region.patches
    patches.append((start, first))
    for side in first.sides:
        region_at[start][side] = region
    for (row, col), (_, sides) in patches:  # the list grows as the flood spreads
        region.size += len(sides)
        for side in sides:
            down, right = STEPS[side]
            cell, facing = (row + down, col + right), OPPOSITE[side]
            face = faces.get(cell)
            if face is None or face.sides[facing] is not terrain:
                region.gaps.append((row, col, side))
            elif (owners := region_at[cell])[facing] is _UNSEEN:
                patch = face.division.patch_at[facing]
                patches.append((cell, patch))
                for reached in patch.sides:
                    owners[reached] = region
