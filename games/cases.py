"""A game as a test case. It takes the photos and the board, and nothing of the players, the files or the date."""

from collections.abc import Callable

from moutons.calibration.cases.case import Case, LabelledTile
from moutons.games.game import Game
from moutons.games.pictures import decode
from moutons.scorer.board.board import Cell
from moutons.scorer.words import Text, gettext
from moutons.vision import Scan
from moutons.vision.geometry import inside, project


def obstacle(game: Game) -> Text | None:
    """Why a game cannot be a test case yet."""
    if game.sample:
        return gettext("This is a rendered sample. A test case needs a photo of a real game.")
    if game.scan is None or not game.scan.certain:
        return gettext("Settle this game's questions and warnings first.")
    return None


def agreed_cells(game: Game) -> list[Cell]:
    """The ids of the tiles that count as a face which they do not show."""
    return [cell for cell, answer in game.log.answers.items() if answer.agreed]


def case_of(game: Game, scan: Scan, stored: Callable[[str], tuple[bytes, object]]) -> Case:
    """The test case of a board that a player has just confirmed. The stored JPEGs hold no metadata."""
    photos, tiles, agreed = [], {}, agreed_cells(game)
    for number, layer in enumerate(game.table.layers):
        photos.append(stored(layer.photo)[0])
        photo = decode(photos[-1], layer.observation.size)
        height, width = photo.pixels.shape[:2]
        for place, face in scan.board.items():
            if game.table.layer_at(cell := scan.origin.of(place)) is layer:
                corners = project(photo.onto(photo.pixels), layer.placed.corners(cell)).round(1)
                seen = layer.placed.cells.get(cell)
                tiles[place] = LabelledTile(
                    face=None if cell in agreed else face,
                    photo=number,
                    corners=tuple((x, y) for x, y in corners.tolist()),
                    clipped=not inside(corners, (width, height)).all(),
                    hidden=bool(seen and seen.hidden),
                )
    return Case(tuple(photos), tiles)
