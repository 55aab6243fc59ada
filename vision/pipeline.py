"""The whole recipe, from a photo to the points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from moutons.scorer import Board, Face, Remark, Score, Setup, format_board, score
from moutons.scorer.board import Cell
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.geometry import square_to
from moutons.vision.grid.detection import Grid, find_grid
from moutons.vision.grid.loose_tiles import find_loose_tiles
from moutons.vision.inference.doubts import find_doubts
from moutons.vision.inference.flaws import ABOUT_INKS, flaw, photo_flaws, recognitions, require_colour, require_game
from moutons.vision.inference.place import Place
from moutons.vision.inference.posterior import Posterior, weigh
from moutons.vision.inference.questions import in_order
from moutons.vision.inference.reader import match_tiles
from moutons.vision.inference.reading import Reading
from moutons.vision.photo.loading import Source, load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.refinement import best_crops, best_fitting_quads

_LIKELY_FACES = 5
_STRANGE_SIDE, _STRANGE_PHOTO = 0.85, 0.5
_SURELY_A_TILE = 12.0  # log-odds


@dataclass(frozen=True)
class Tile:
    row: int
    col: int
    face: Face  # the best guess
    confidence: float  # the chance that a tile lies here and has these four sides
    corners: tuple[tuple[float, float], ...]  # in the upright, full-size photo: north-west first, then clockwise
    likely: tuple[Face, ...]  # the best guess and the next best

    def to_json(self) -> dict[str, Any]:
        return {
            "row": self.row,
            "col": self.col,
            "face": str(self.face),
            "confidence": round(self.confidence, 3),
            "corners": [list(corner) for corner in self.corners],
            "likely": [str(face) for face in self.likely],
        }


@dataclass(frozen=True)
class Scan:
    """The questions and warnings are those of the photo and those of its `score` together."""

    tiles: tuple[Tile, ...]
    board: Board
    score: Score
    questions: tuple[Remark, ...]  # the one that matters most first
    warnings: tuple[Remark, ...]
    certain: bool  # no question and no warning could change a player's points or the winners

    def to_json(self) -> dict[str, Any]:
        return {
            "tiles": [tile.to_json() for tile in self.tiles],
            "board": format_board(self.board),
            **self.score.to_json(),
            "certain": self.certain,
            "questions": [question.to_json() for question in self.questions],
            "warnings": [warning.to_json() for warning in self.warnings],
        }


def scan(
    photo: Source,
    setup: Setup = DEFAULT_SETUP,
    *,
    corners: ArrayLike | None = None,
    catalogue: Catalogue | None = None,
) -> Scan:
    """Read and score a photo, given as a path or as a file's bytes. Raises `PhotoError`.

    `corners` are those of any one tile, in pixels, for when the grid is not found or is wrong.
    """
    return judge(read(load_photo(photo), corners, catalogue), setup)


def read(photo: Photo, corners: ArrayLike | None = None, catalogue: Catalogue | None = None) -> Reading:
    require_colour(photo)
    return read_grid(photo, find_grid(photo, corners), catalogue or Catalogue())[1]


def read_grid(photo: Photo, grid: Grid, catalogue: Catalogue) -> tuple[Crops, Reading]:
    places = {cell: Place(spot.corners, spot.odds, spot.in_sight) for cell, spot in grid.candidates.items()}
    crops = _crops(photo, places, catalogue)
    blank = Reading(photo.size, grid.to_photo, places, tuple(photo_flaws(photo, grid, crops)))
    reading = match_tiles(blank, crops, catalogue)
    require_game(grid, reading)
    return crops, reading


def read_loose_tiles(photo: Photo, catalogue: Catalogue) -> Reading:
    """Tiles that are laid out to be taught, and not to be scored."""
    require_colour(photo)
    quads = best_fitting_quads(photo, find_loose_tiles(photo), catalogue.sides)
    places = {cell: Place(quad, _SURELY_A_TILE) for cell, quad in quads.items()}
    return match_tiles(
        Reading(photo.size, square_to(quads[0, 0]), places, ()), _crops(photo, places, catalogue), catalogue
    )


def read_again(photo: Photo, reading: Reading, catalogue: Catalogue) -> Reading:
    """The same grid and answers, matched against a catalogue that has learnt something since."""
    if not reading.places:
        return reading
    return match_tiles(reading, _crops(photo, reading.places, catalogue), catalogue)


def judge(reading: Reading, setup: Setup = DEFAULT_SETUP) -> Scan:
    """The board, its score and its doubts. It needs no picture, so it is quick to do again after each answer."""
    posteriors = weigh(reading)
    tiles = tiles_of(reading, posteriors)
    board = Board({(tile.row, tile.col): tile.face for tile in tiles})
    result = score(board, setup)
    doubts = find_doubts(reading, posteriors, board, setup)

    questions = in_order(doubts.questions, result, reading, board)
    notes = (*reading.warnings, *([] if doubts.exhaustive else [flaw("unclear")]), *recognitions(reading, board))
    flaws, faults = ([each for each in found if each.kind not in reading.checked] for found in (notes, result.warnings))
    certain = not questions and (result.certain or not faults) and not any(each.values["serious"] for each in flaws)
    return Scan(tiles, board, result, questions, (*flaws, *faults), certain)


def tiles_of(reading: Reading, posteriors: Mapping[Cell, Posterior]) -> tuple[Tile, ...]:
    familiar = all(warning.kind not in ABOUT_INKS or warning.kind in reading.checked for warning in reading.warnings)
    places = {cell: place for cell, place in reading.places.items() if place.holds_tile}
    return tuple(_tile(cell, place, posteriors[cell], familiar) for cell, place in places.items())


def _crops(photo: Photo, places: Mapping[Cell, Place], catalogue: Catalogue) -> Crops:
    return best_crops(photo, {cell: place.corners for cell, place in places.items()}, catalogue.sides)


def _tile(cell: Cell, place: Place, posterior: Posterior, familiar: bool) -> Tile:
    faces, chances = zip(*posterior.likeliest(_LIKELY_FACES, 1e-9), strict=True)
    corners = tuple((x, y) for x, y in place.corners.round(1).tolist())
    # The chances take the templates at their word, which they do not deserve on inks that they have never seen.
    trust = _STRANGE_SIDE ** sum(map(place.is_strange, range(4))) * (1 if familiar or place.answer else _STRANGE_PHOTO)
    return Tile(*cell, posterior.face, place.presence * chances[0] * trust, corners, faces)
