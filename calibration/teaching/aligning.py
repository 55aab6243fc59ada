"""Lays a typed board over a photo's tiles, and refuses one that does not fit them."""

from collections.abc import Collection, Iterator
from itertools import compress

import numpy as np

from moutons.calibration import tuning
from moutons.scorer import Board
from moutons.scorer.board.board import Cell, Edge, beyond
from moutons.scorer.board.terrain import OPPOSITE, SIDES
from moutons.scorer.words import NOUNS, SIDE_NAMES, at, gettext, joined
from moutons.vision.arrays import Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.inference.layers import SURE, Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.crops import cut_crops
from moutons.vision.tiles.observation import Observation
from moutons.vision.tiles.side_matching import match_sides
from moutons.vision.tiles.templates import FOREST, POND, TERRAINS, built_in_templates

_MAX_NAMED = 4


class BoardMismatchError(ValueError):
    """The board is not the photo's. Its message numbers the cells as in the board that was typed."""

    def __init__(self, faults: dict[Cell, str]) -> None:
        named = [
            gettext("at {cell} {fault}", cell=at(cell), fault=faults[cell]) for cell in sorted(faults)[:_MAX_NAMED]
        ]
        more = [gettext("and so on, in {n} places", n=len(faults))] if len(faults) > _MAX_NAMED else []
        places = joined("; ", named + more)
        super().__init__(gettext("The board does not fit the photo: {places}. Nothing was learnt.", places=places))


def answers_from(photo: Photo, observation: Observation, board: Board) -> Log:
    """A log that answers every tile as the board says, in whichever turn fits. Raises `BoardMismatchError`."""
    return log_of(observation, board, placement_of(photo, observation, board))


def placement_of(photo: Photo, observation: Observation, board: Board) -> Placement:
    """The move from the board's cells to the photo's. Raises `BoardMismatchError`."""
    shapes = {placement: _shape_faults(observation, board, placement) for placement in _placements(board)}
    fitting = [placement for placement, faults in shapes.items() if not faults]
    if not fitting:
        raise BoardMismatchError(min(shapes.values(), key=len))
    crops = cut_crops(photo, {cell: observed.corners for cell, observed in observation.cells.items()})
    glares = np.array([light.glare for light in crops.lights])
    # In a pale edition, every tile seems a little washed out.
    limit = np.clip(np.median(glares), tuning.WASHED_OUT, DEFAULTS.glare)
    clear = (glares < limit) & [not observation.cells[cell].hidden for cell in crops.cells]
    found = dict(compress(zip(crops.cells, crops.signatures, strict=True), clear))
    sides = {placement: _side_faults(found, board, placement) for placement in fitting}
    placement = min(fitting, key=lambda placement: len(sides[placement]))
    if sides[placement]:
        raise BoardMismatchError(sides[placement])
    return placement


def log_of(observation: Observation, board: Board, placement: Placement) -> Log:
    faces = {placement.of(cell): face.turned(placement.turns) for cell, face in board.items()}
    return Log().plus(Entry(Act.FACES, {cell: faces.get(cell) for cell in observation.cells}))


def miscounts(observation: Observation, board: Board, placement: Placement) -> Iterator[tuple[Cell, int, int]]:
    """The cells of the board whose count of fish is not what the photo plainly shows, with both numbers."""
    for cell, typed in board.items():
        water, face = observation.cells[placement.of(cell)].water, typed.turned(placement.turns)
        if water and face.division.ponds and None not in face.fish and water.is_plain(face):
            said, seen = sum(filter(None, face.fish)), len(water.fish_on(face))
            if said != seen:
                yield cell, said, seen


def _placements(board: Board) -> list[Placement]:
    placements = []
    for turns in range(4):
        top, left = np.min([Placement(turns).of(cell) for cell in board], axis=0).tolist()
        shifts = range(-tuning.MAX_SHIFT, tuning.MAX_SHIFT + 1)
        placements += [Placement(turns, down - top, right - left) for down in shifts for right in shifts]
    return placements


def _shape_faults(observation: Observation, board: Board, placement: Placement) -> dict[Cell, str]:
    """The cells where only one of photo and board has a tile. Where the photo is in doubt, the board is believed."""
    missing = [cell for cell in board if placement.of(cell) not in observation.cells]
    extra = [placement.back(cell) for cell, each in observation.cells.items() if each.presence > SURE]
    faults: dict[Cell, str] = dict.fromkeys(missing, gettext("the photo shows no tile"))
    return faults | {
        cell: gettext("the photo shows a tile that the board lacks") for cell in extra if cell not in board
    }


def _side_faults(found: dict[Cell, Signatures], board: Board, placement: Placement) -> dict[Cell, str]:
    """The tiles with a side that does not look like the terrain that was typed."""
    edges: list[Edge] = [(*cell, side) for cell in board if placement.of(cell) in found for side in SIDES]
    if not edges:
        return dict.fromkeys(board, gettext("the tile is hidden or washed out"))
    signatures = np.array([found[placement.of((row, col))][side.turned(placement.turns)] for row, col, side in edges])
    typed = np.array([TERRAINS.index(board[row, col].sides[side]) for row, col, side in edges])
    seems = _by_known_inks(signatures, typed)
    seems = np.where(seems == typed, _by_each_other(signatures, typed), seems)
    # Dark water and forest under glare look alike, so there the board has the last word.
    disputed = {
        edge: seeming
        for edge, own, seeming in zip(edges, typed, seems, strict=True)
        if own != seeming and {own, seeming} != {FOREST, POND}
    }
    return {
        (row, col): gettext(
            "the {side} side looks {seeming}, not {typed}",
            side=SIDE_NAMES[side],
            seeming=NOUNS[TERRAINS[seeming].noun],
            typed=NOUNS[board[row, col].sides[side].noun],
        )
        for (row, col, side), seeming in disputed.items()
        if not _borne_out(board, (row, col, side), disputed)
    }


def _borne_out(board: Board, edge: Edge, disputed: Collection[Edge]) -> bool:
    """Whether the side faces one of the same terrain that looks as it should."""
    row, col, side = edge
    agrees = board.around((row, col))[side] is board[row, col].sides[side]
    return agrees and (*beyond((row, col), side), OPPOSITE[side]) not in disputed


def _by_known_inks(signatures: Signatures, typed: Values) -> Values:
    """Each side's terrain if the built-in templates are sure of it, or else as typed. They cannot deny a pond."""
    tiles = signatures.reshape(-1, 4, signatures.shape[1])
    matches = match_sides(tiles, built_in_templates(), np.zeros(len(tiles), bool), DEFAULTS)
    likelihoods = matches.likelihoods.reshape(len(signatures), -1)
    known = matches.proven & (matches.misfits < tuning.KNOWN_MISFIT)
    sure = (likelihoods.max(axis=1) > tuning.SURE_SIDE) & known.ravel()
    familiar = matches.outliers.mean() < tuning.FAMILIAR
    return np.where(sure & familiar & (typed != POND), likelihoods.argmax(axis=1), typed)


def _by_each_other(signatures: Signatures, typed: Values) -> Values:
    """Each side's terrain as typed, unless it is far nearer to another terrain's sides. This holds in any inks."""
    distances = squared_distances(signatures, signatures)
    np.fill_diagonal(distances, np.inf)
    nearness = np.full((len(signatures), len(TERRAINS)), np.inf)
    for terrain in np.unique(typed):
        nearness[:, terrain] = np.sort(distances[:, typed == terrain])[:, : tuning.PEERS].mean(axis=1)
    own = nearness[np.arange(len(signatures)), typed]
    return np.where(np.isfinite(own) & (nearness.min(axis=1) < tuning.NEARER * own), nearness.argmin(axis=1), typed)
