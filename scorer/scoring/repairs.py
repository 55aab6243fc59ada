"""Whether a board's faults could change the result.

A fault means that some tile may not be what is written. So the board is repaired in each likely way, one tile at a
time and then several together, and scored again. The repaired boards serve this test alone, and are never shown.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from moutons.scorer.board import box
from moutons.scorer.board.board import Board, Cell, beyond
from moutons.scorer.board.face import Character, Face, FaceError, parse_face
from moutons.scorer.board.terrain import OPPOSITE, Side, Terrain
from moutons.scorer.scoring.faults import Faults, is_empty_forest
from moutons.scorer.scoring.outcomes import settled_outcome
from moutons.scorer.scoring.regions import Landscape, find_regions
from moutons.scorer.setup import Setup

# How many tiles may be scored again, in all. A board with too many faults to try them out is not certain.
MAX_RESCORED_TILES = 7_000

Result = Callable[[Landscape, Setup, Collection[Character]], object]  # None while it is unsettled


def could_matter(faults: Faults, landscape: Landscape, setup: Setup, result: Result = settled_outcome) -> bool:
    """Whether repairing the faults could change a result, which by default is a player's points or the winners."""
    if faults.loose:
        return True  # a tile is missing or astray, and nothing says what it would close
    board = landscape.board
    if len(faults.clashes) * len(board) > MAX_RESCORED_TILES:
        return True
    repairs = _repairs(faults, board)
    if not repairs and not faults.surplus:
        return False
    settled = result(landscape, setup, faults.surplus)
    if settled is None:
        return True
    candidates = (
        faces for faces in _combined(repairs) if not any(_swaps(faces, board, *seam) for seam in faults.clashes)
    )
    for tries, faces in enumerate(candidates, start=1):
        if tries * len(board) > MAX_RESCORED_TILES:
            return True
        if result(find_regions(board.with_tiles(faces)), setup, faults.surplus) != settled:
            return True
    return False


def _repairs(faults: Faults, board: Board) -> dict[Cell, list[Face]]:
    """What else each suspect tile may be."""
    clashing = {tile for cell, side in faults.clashes for tile in (cell, beyond(cell, side))}
    repairs = {cell: _made_to_fit(board[cell], board.around(cell)) for cell in clashing}
    for cell in faults.foreign + faults.squares:
        face = board[cell]
        others = [parse_face("FFFF:?")] if is_empty_forest(face) else _lookalikes(face, board.around(cell))
        repairs.setdefault(cell, []).extend(others)
    return {cell: list(dict.fromkeys(faces)) for cell, faces in sorted(repairs.items()) if faces}


def _made_to_fit(face: Face, around: tuple[Terrain | None, ...]) -> list[Face]:
    """The tile turned until it fits, or with the neighbours' terrain on one clashing side, or on all of them."""
    turns = [turned for turned in map(face.turned, (1, 2, 3)) if box.fits(turned, around)]
    choices = [dict.fromkeys((own, wanted or own)) for own, wanted in zip(face.sides, around, strict=True)]
    repaints = [parse_face("".join(sides)) for sides in product(*choices) if sides != face.sides]
    return turns + [_marked(repaint, face) for repaint in repaints]


def _lookalikes(face: Face, around: tuple[Terrain | None, ...]) -> list[Face]:
    """The box's faces that fit there and differ by one side, or by the order of their sides."""
    return [
        _marked(other, face)
        for other in box.fitting(around)
        if other.sides != face.sides
        and (sum(map(str.__ne__, other.letters, face.letters)) == 1 or sorted(other.sides) == sorted(face.sides))
    ]


def _marked(repaired: Face, original: Face) -> Face:
    """The repaired face with the original's shape if it fits, and unknown marks for what its new sides may bring."""
    with suppress(FaceError):
        repaired = replace(repaired, joined=original.joined, ponds=original.ponds)
    if repaired.letters in ("FFFF", "PPPP") and not repaired.ponds:
        repaired = replace(repaired, character=Character.UNKNOWN)
    if not repaired.division.ponds:
        return repaired
    grew = repaired.letters.count("P") > original.letters.count("P")
    return replace(repaired, fish=(None,) if grew or original.fish else ())


def _swaps(faces: dict[Cell, Face], board: Board, cell: Cell, side: Side) -> bool:
    """Whether two clashing tiles have only traded terrains, which repairs nothing."""
    other, facing = beyond(cell, side), OPPOSITE[side]
    if cell not in faces or other not in faces:
        return False
    took_theirs = faces[cell].sides[side] is board[other].sides[facing]
    return took_theirs and faces[other].sides[facing] is board[cell].sides[side]


def _combined(repairs: dict[Cell, list[Face]]) -> Iterator[dict[Cell, Face]]:
    """Every combination of the repairs, those of the fewest tiles first."""
    for count in range(1, len(repairs) + 1):
        for cells in combinations(repairs, count):
            for faces in product(*(repairs[cell] for cell in cells)):
                yield dict(zip(cells, faces, strict=True))
