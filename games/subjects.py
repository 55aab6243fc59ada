"""What a change can be about: a question, a tile or a warning. Each has a name that lasts until it is settled.

A name is a digest of what the players were shown, so it is the same on every screen and after a restart.
"""

import hashlib
from collections.abc import Iterator

from moutons.games.game import Game
from moutons.scorer import Remark
from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from moutons.vision.inference.questions import FaceQuestion, PlaceQuestion, SideQuestion, TerrainQuestion, TileQuestion
from moutons.vision.inference.scan import Scan, check_of


def of_question(question: Remark, game: Game, scan: Scan) -> str:
    """Names a question. Our guess at a side may change while it stands, but marks go on the face that was shown."""
    if isinstance(question, TerrainQuestion):
        shown = [(_place((row, col), game, scan), int(side)) for row, col, side in question.sides]
        return _name("question", question.kind, sorted(shown))
    describe = _place if isinstance(question, FaceQuestion | TileQuestion | PlaceQuestion | SideQuestion) else of_tile
    asked = (question.side[2], question.terrain) if isinstance(question, SideQuestion) else None
    return _name("question", question.kind, asked, [describe(cell, game, scan) for cell in question.cells])


def verdict_questions(scan: Scan) -> list[Remark]:
    """The questions that some verdict waits on."""
    return list(dict.fromkeys(question for some in scan.inquiry.of_verdicts for question in some))


def of_tile(cell: Cell, game: Game, scan: Scan) -> str:
    """Names a tile, or an empty cell. An answer that is queried changes it, and so cannot confirm itself."""
    return _name("tile", _place(cell, game, scan), str(scan.board.get(cell)), scan.inquiry.reading.answer(cell).queried)


def of_warning(kind: str, game: Game, scan: Scan) -> str:
    return _name("warning", kind, game.photo, sorted(check_of(scan, kind).checked.items()))


def is_open(name: str, game: Game) -> bool:
    return game.scan is not None and name in _names(game, game.scan)


def vacant_cells(game: Game, scan: Scan) -> list[Cell]:
    """The empty cells that the page can point at, and so where a missed tile may be added."""
    near = {cell for tile in scan.board for cell in beside(tile)}
    return sorted({*near, *map(scan.origin.back, game.table.cells)} - scan.board.keys())


def _names(game: Game, scan: Scan) -> Iterator[str]:
    yield from (of_question(question, game, scan) for question in scan.questions)
    yield from (of_warning(kind, game, scan) for kind in {warning.kind for warning in scan.warnings})
    yield from (of_tile(cell, game, scan) for cell in [*scan.board, *vacant_cells(game, scan)])
    yield from (of_question(question, game, scan) for question in verdict_questions(scan))


def _place(cell: Cell, game: Game, scan: Scan) -> str:
    """A cell's id, and where that is in the photo, which a grid set by hand may change."""
    row, col = cell_id = scan.origin.of(cell)
    return f"{game.photo} {row} {col} {game.table.corners(cell_id).round().tolist()}"


def _name(kind: str, *shown: object) -> str:
    return f"{kind}-{hashlib.sha256(repr(shown).encode()).hexdigest()[:16]}"
