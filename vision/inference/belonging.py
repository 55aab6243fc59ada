"""Tiles that were seen, and may not be part of the game: loose ones, spares, and more than a box holds."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from operator import is_

from moutons.scorer import Board, Face
from moutons.scorer.board import box
from moutons.scorer.board.board import Cell, beyond, groups_of
from moutons.scorer.board.terrain import Terrain
from moutons.vision.geometry import around
from moutons.vision.inference.alternatives import MAX_FACES, Alternative, Faces, applied
from moutons.vision.inference.posterior import with_unknowns
from moutons.vision.inference.questions import JoinQuestion
from moutons.vision.inference.reading import Reading
from moutons.vision.tiles.observation import renumbered

_MAX_SPARES = 3  # that hang on to the layout by one of them


def other_joins(reading: Reading) -> Iterator[Alternative]:
    """What else may become of each group of loose tiles that the players have not vouched for."""
    board = reading.board
    for join in (renumbered(each, reading.origin.back) for each in reading.table.joins):
        cells = join[0].cells
        if not reading.evidence.keys() >= set(cells) or all(reading.answer(cell).present for cell in cells):
            continue
        gone, joined = dict.fromkeys(cells), all(cell in board for cell in cells)
        others = applied(gone, board)
        ask = partial(JoinQuestion, cells, joined)
        if joined and (spare := 1 - sum(way.chance for way in join)) >= reading.settings.plausible:
            yield Alternative(gone, spare, ask)
        for way, (faces, chance) in product(join[joined:], _readings(reading, cells)):
            if way.chance * chance >= reading.settings.plausible:
                laid = zip(way.cells, (face.turned(way.turns) for face in faces), strict=True)
                moved = {cell: _fitted(face, others.around(cell)) for cell, face in laid}
                yield Alternative({**gone, **moved}, way.chance * chance, ask)


def _readings(reading: Reading, cells: Sequence[Cell]) -> Iterator[tuple[list[Face], float]]:
    """The likeliest faces of some tiles, and then those with one of them misread, each with its chance."""
    best = [reading.posteriors[cell].face for cell in cells]
    yield best, 1
    for number, cell in enumerate(cells):
        for face, chance in reading.posteriors[cell].likeliest(MAX_FACES, reading.settings.plausible):
            if face != best[number]:
                yield [*best[:number], face, *best[number + 1 :]], chance


def _fitted(face: Face, around: Sequence[Terrain | None]) -> Face:
    """The face with the sides that its neighbours ask for. If it lay there it fitted, and was misread."""
    north, east, south, west = (wanted or own for own, wanted in zip(face.sides, around, strict=True))
    return face if box.fits(face, around) else with_unknowns(Face((north, east, south, west)))


def spares(reading: Reading) -> list[Cell]:
    """The outer tiles that may only have been left against the layout, since they fit it no better than they clash."""
    board, found = reading.board, list[Cell]()
    while groups := [group for cell in _clashing(board) if (group := _hanging_on(reading, board, cell))]:
        found += (group := min(groups, key=len))
        board = Board({cell: face for cell, face in board.items() if cell not in group})
    return sorted(found)


def strays(board: Board) -> Iterator[Faces]:
    """Each misplaced outer tile, moved to where it would fit more neighbours. It may have been knocked a whole cell."""
    for cell in (cell for cell in _clashing(board) if None in board.around(cell)):
        others, fitting = board.without(cell), sum(map(is_, board[cell].sides, board.around(cell)))
        for place in (each for each in around(cell) if each not in board):
            if 4 - (facing := others.around(place)).count(None) > fitting:
                turned = (board[cell].turned(turns) for turns in range(4))
                yield from ({cell: None, place: face} for face in turned if box.fits(face, facing))


def surplus(reading: Reading) -> tuple[list[Cell], int]:
    """The tiles whose faces are too many for the players' box, and by how many."""
    faces = {
        cell: face.letters
        for cell, face in reading.board.items()
        if box.copies(face) and not any(reading.evidence[cell].lost_sides)
    }
    crowds = box.crowds(list(faces.values()), reading.table.extras)
    cells = list(faces)
    open_ = [(crowd, excess) for crowd, excess in crowds if not all(reading.answer(cells[n]).face for n in crowd)]
    return sorted(cells[n] for crowd, _ in open_ for n in crowd), sum(excess for _, excess in open_)


def _clashing(board: Board) -> list[Cell]:
    """The tiles that have a clash, those with the fewest neighbours first."""
    cells = {tile for cell, side in board.clashes() for tile in (cell, beyond(cell, side))}
    return sorted(cells, key=lambda cell: (-board.around(cell).count(None), cell))


def _hanging_on(reading: Reading, board: Board, cell: Cell) -> list[Cell]:
    """A tile that may be a spare, and those that only it joins to the layout. Empty if it cannot be one."""
    facing = [(own, other) for own, other in zip(board[cell].sides, board.around(cell), strict=True) if other]
    if len(facing) > 2 + all(own is not other for own, other in facing):
        return []
    group = [cell, *(other for part in groups_of(board.without(cell))[1:] for other in part)]
    vouched = any(reading.answer(each).present or reading.evidence[each].hidden for each in group)
    return [] if vouched or len(group) > min(_MAX_SPARES, (len(board) - 1) / 2) else group
