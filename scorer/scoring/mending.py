"""Whether a board's faults could change the result.

A fault means that some tile may not be what is written. So the board is mended in each likely way, one tile at a
time and then several together, and scored again. The mended boards serve this test alone, and are never shown.
"""

from collections.abc import Iterator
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
BUDGET = 7_000


def could_matter(faults: Faults, landscape: Landscape, setup: Setup) -> bool:
    """Whether mending the faults could change a player's points or the winners."""
    if faults.loose:
        return True  # a tile is missing or astray, and nothing says what it would close
    board = landscape.board
    if len(faults.clashes) * len(board) > BUDGET:
        return True
    mends = _mends(faults, board)
    if not mends and not faults.surplus:
        return False
    settled = settled_outcome(landscape, setup, doubted=faults.surplus)
    if settled is None:
        return True
    mendings = (faces for faces in _combined(mends) if not any(_swaps(faces, board, *seam) for seam in faults.clashes))
    for tries, faces in enumerate(mendings, start=1):
        if tries * len(board) > BUDGET:
            return True
        if settled_outcome(find_regions(board.with_tiles(faces)), setup, doubted=faults.surplus) != settled:
            return True
    return False


def _mends(faults: Faults, board: Board) -> dict[Cell, list[Face]]:
    """What else each suspect tile may be."""
    clashing = {tile for cell, side in faults.clashes for tile in (cell, beyond(cell, side))}
    mends = {cell: _made_to_fit(board[cell], board.around(cell)) for cell in clashing}
    for cell in faults.foreign + faults.squares:
        face = board[cell]
        others = [parse_face("FFFF:?")] if is_empty_forest(face) else _lookalikes(face, board.around(cell))
        mends.setdefault(cell, []).extend(others)
    return {cell: list(dict.fromkeys(faces)) for cell, faces in sorted(mends.items()) if faces}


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


def _marked(mended: Face, original: Face) -> Face:
    """New sides keep the tile's shape where they can, and may bring a character or fish that nobody has named."""
    with suppress(FaceError):
        mended = replace(mended, joined=original.joined, ponds=original.ponds)
    if mended.letters in ("FFFF", "PPPP") and not mended.ponds:
        mended = replace(mended, character=Character.UNKNOWN)
    if not mended.division.ponds:
        return mended
    grew = mended.letters.count("P") > original.letters.count("P")
    return replace(mended, fish=(None,) if grew or original.fish else ())


def _swaps(faces: dict[Cell, Face], board: Board, cell: Cell, side: Side) -> bool:
    """Whether two clashing tiles have only traded terrains, which mends nothing."""
    other, facing = beyond(cell, side), OPPOSITE[side]
    if cell not in faces or other not in faces:
        return False
    took_theirs = faces[cell].sides[side] is board[other].sides[facing]
    return took_theirs and faces[other].sides[facing] is board[cell].sides[side]


def _combined(mends: dict[Cell, list[Face]]) -> Iterator[dict[Cell, Face]]:
    for count in range(1, len(mends) + 1):
        for cells in combinations(mends, count):
            for faces in product(*(mends[cell] for cell in cells)):
                yield dict(zip(cells, faces, strict=True))
