"""Makes an observation from the crops: matches their sides and pictures, and notes what the catalogue lacks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from moutons.scorer import Face, parse_face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import OPPOSITE
from moutons.scorer.words import gettext
from moutons.vision.arrays import Likelihoods, Matrix, Signatures, Values
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import beside, squared_distances
from moutons.vision.grid.cells import sigmoid
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.visibility import Losses
from moutons.vision.tiles import tuning
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.clustering import cluster
from moutons.vision.tiles.correlation import figure_scores
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.editions import match_editions
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Observation, ObservedCell
from moutons.vision.tiles.picture_matching import CAST, recognise
from moutons.vision.tiles.side_matching import Matches
from moutons.vision.tiles.templates import FOREST, POND, TERRAINS, one_hot


def blank_cells(grid: Grid, losses: Losses) -> dict[Cell, ObservedCell]:
    """The cells that hold a tile or might, before any is matched."""
    cells = {}
    for cell in sorted({*grid.candidates, *losses.cells, *(losses.covered & grid.near)}):
        measured, lost = grid.cells[cell], losses.cells.get(cell)
        sides = (True,) * 4 if lost else losses.sides.get(cell, (False,) * 4)
        in_sight = measured.in_sight and not any(sides) and cell not in losses.covered
        cells[cell] = ObservedCell(measured.corners, measured.odds, in_sight, lost=lost, lost_sides=sides)
    return cells


def match_tiles(observation: Observation, crops: Crops, catalogue: Catalogue) -> Observation:
    """The observation with the same cells, matched afresh."""
    cells = list(observation.cells.values())
    matches = match_editions(crops, catalogue, np.array([cell.odds > 0 and not cell.lost for cell in cells]))
    presences = _presences(cells, crops, matches)
    tiles = (presences >= 0.5) & np.array([not cell.lost for cell in cells])
    guesses = [_guess(likelihoods) for likelihoods in matches.likelihoods]
    faces = _recognised(guesses, matches, crops, catalogue)
    likelihoods = np.array(list(map(_weighted_by_picture, matches.likelihoods, faces)))
    unfamiliar = _is_unfamiliar(crops, likelihoods, matches, tiles & np.array([cell.in_sight for cell in cells]))
    outliers, unproven = _outlier_sides(crops.signatures, matches, tiles, unfamiliar)
    figures = _figures(guesses, crops)
    cells = [
        replace(
            cell,
            presence=float(presences[n]),
            likelihoods=_flattened(likelihoods[n], cell.lost_sides),
            outliers=tuple(
                None if label < 0 else label for label in np.where(cell.lost_sides, -1, outliers[n]).tolist()
            ),
            unproven=tuple(unproven[n].tolist()),
            figure=figures.get(n),
            marked=None if any(cell.lost_sides) else faces[n],
        )
        for n, cell in enumerate(cells)
    ]
    flaws = [flaw for flaw in observation.flaws if flaw.kind is not FlawKind.UNFAMILIAR]
    if unfamiliar:
        flaws.insert(0, Flaw(FlawKind.UNFAMILIAR))
    return replace(observation, cells=dict(zip(crops.cells, cells, strict=True)), flaws=tuple(flaws))


def require_game(grid: Grid, observation: Observation) -> None:
    """Raise `PhotoError` if no game is shown. Faint, unfamiliar squares are windows, books or a floor."""
    faint = grid.view.lattice.crispness < (tuning.CRISP_FOR_FEW if len(grid.tiles) < tuning.FEW_TILES else tuning.CRISP)
    unfamiliar = Flaw(FlawKind.UNFAMILIAR) in observation.flaws
    if (faint and unfamiliar) or not any(cell.holds_tile for cell in observation.cells.values()):
        text = gettext("This does not look like La guerre des moutons. Photograph the whole layout from above.")
        raise PhotoError("no-tiles", "no-grid", text)


def presence_features(odds: Values, crops: Crops, matches: Matches) -> Matrix:
    """The features that tell a tile from an empty cell.

    By cell: the grid's odds, its sides' fit and clarity, their agreement with those that they face, and 1.
    """
    trusted, likelihoods = odds > 0, matches.likelihoods
    usual = max(np.median(matches.misfits[trusted]) if trusted.any() else 1, tuning.MIN_USUAL_MISFIT)
    # Any plain surface passes for forest or water, so those earn nothing by fitting.
    telling = 1 - likelihoods[..., [FOREST, POND]].sum(axis=2).mean(axis=1)
    fits = (tuning.GOOD_FIT - matches.misfits.mean(axis=1) / usual).clip(tuning.MIN_FIT, tuning.MAX_FIT * telling)
    clarities = likelihoods.max(axis=2).mean(axis=1) - tuning.USUAL_CLARITY
    numbers = {cell: number for number, cell in enumerate(crops.cells) if trusted[number]}
    neighbours = np.array([[numbers.get(other, -1) for other in beside(cell)] for cell in crops.cells])
    agreements = (likelihoods * likelihoods[neighbours, OPPOSITE]).sum(axis=2)
    seams = np.log(np.interp(agreements, (0, 1), tuning.SEAM_RATIOS)).sum(axis=1, where=neighbours >= 0)
    return np.column_stack([odds, fits, clarities, seams.clip(tuning.MIN_SEAM_ODDS), np.ones(len(odds))])


def _presences(cells: list[ObservedCell], crops: Crops, matches: Matches) -> Values:
    """The chance that each cell holds a tile.

    A tile's sides look like the game, and agree with those that they face. A patch of tablecloth's do neither.
    """
    features = presence_features(np.array([cell.odds for cell in cells]), crops, matches)
    grid, fit, clarity, seams, bias = (features * tuning.PRESENCE_WEIGHTS).T
    # A tile burnt white by glare fits nothing, and is a tile all the same.
    floors = [tuning.MIN_GLARED_ODDS if light.glare > tuning.GLARE else -np.inf for light in crops.lights]
    presences = np.array([sigmoid(odds) for odds in grid + np.maximum(fit + clarity, floors) + seams + bias])
    # What is lost says nothing by its sides, and the grid is never sure of it.
    guesses = np.clip([sigmoid(cell.odds) for cell in cells], 0, 1 - tuning.HIDDEN_TILE)
    presences = np.where([bool(cell.lost) for cell in cells], guesses, presences)
    return np.asarray(np.maximum(presences, [0 if cell.in_sight else tuning.HIDDEN_TILE for cell in cells]))


def needs_pictures(likelihoods: Likelihoods) -> bool:
    """Whether a tile's sides leave something for taught pictures to tell: its face, its character or its fish."""
    guess = _guess(likelihoods)
    return guess.letters in CAST or bool(guess.division.ponds) or likelihoods.max(axis=1).prod() < tuning.CLEAR_FACE


def _guess(likelihoods: Likelihoods) -> Face:
    """The likeliest face by the tile's own sides. A character may hide one, so all forest or all pond needs less."""
    whole = likelihoods[:, [FOREST, POND]].prod(axis=0)
    if whole.max() > tuning.MAYBE_CHARACTER * likelihoods.max(axis=1).prod():
        return parse_face("FP"[whole.argmax()] * 4)
    return parse_face("".join(TERRAINS[best] for best in likelihoods.argmax(axis=1)))


def _recognised(guesses: list[Face], matches: Matches, crops: Crops, catalogue: Catalogue) -> list[Face | None]:
    """Each tile's face by the taught pictures, or None. For speed, only those left in doubt are compared."""
    wanted = [n for n, likelihoods in enumerate(matches.likelihoods) if needs_pictures(likelihoods)]
    faces = recognise(crops.corrected[wanted], [guesses[n] for n in wanted], catalogue.pictures)
    return list(map(dict(zip(wanted, faces, strict=True)).get, range(len(guesses))))


def _weighted_by_picture(likelihoods: Likelihoods, face: Face | None) -> Likelihoods:
    """The likelihoods, weighted towards the sides of the picture that was recognised.

    Not so for one that may have been taught for its character or fish alone, with sides that nobody confirmed.
    """
    if face is None or face.letters == "FFFF" or face.division.ponds:
        return likelihoods
    weights = likelihoods * np.where(one_hot(face.sides), tuning.PICTURE_WEIGHT, 1)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _flattened(likelihoods: Likelihoods, lost: Sequence[bool]) -> Likelihoods:
    """The likelihoods with those of lost sides flattened to a hint, which their neighbours outweigh."""
    hints = likelihoods + tuning.LOST_FLOOR * np.array(lost)[:, None]
    return np.asarray(hints / hints.sum(axis=1, keepdims=True))


def _outlier_sides(signatures: Signatures, matches: Matches, tiles: Values, unfamiliar: bool) -> tuple[Values, Values]:
    """By tile and side: its cluster of outliers, or -1; and whether it is one only for its template being unproven."""
    guesses = matches.likelihoods.argmax(axis=2)
    # Dark water and forest under glare are hard to tell apart, and only a pond has fish.
    murky = (guesses == FOREST) & (matches.likelihoods[..., POND] > tuning.MAYBE_POND)
    unproven = ~matches.proven | murky
    outliers = (matches.outliers | unproven) & tiles[:, None]

    labels = np.full(outliers.shape, -1)
    # Sides that are already near one unproven template need be less alike: a pond's differ by their fish.
    # But in unfamiliar inks, any terrain may pass for a pond.
    kinds = np.where(unproven & ~(unfamiliar & (guesses == POND)), guesses, np.nan)[outliers]
    scales = np.where(kinds[:, None] == kinds, tuning.UNPROVEN_DISTANCE, 1)
    labels[outliers] = cluster(
        squared_distances(signatures[outliers], signatures[outliers]) * scales, tuning.ALIKE_SIDES
    )
    # A lone outlier is glare or a speck, and is weighed with its neighbours. A pond is always asked about.
    numbers, sizes = np.unique(labels, return_counts=True)
    labels[np.isin(labels, numbers[sizes < tuning.MIN_CLUSTER]) & ~unproven & (guesses != POND)] = -1
    return labels, unproven & ~murky & ~matches.outliers


def _figures(guesses: list[Face], crops: Crops) -> dict[int, int]:
    """The cluster of each tile that may hold a character."""
    numbers = [number for number, guess in enumerate(guesses) if guess.letters in CAST]
    if len(numbers) < 2:
        return {}
    scores = figure_scores(crops.corrected[numbers], crops.corrected[numbers])
    return dict(zip(numbers, cluster(1 - np.minimum(scores, scores.T), 1 - tuning.SAME_FIGURE).tolist(), strict=True))


def _is_unfamiliar(crops: Crops, likelihoods: Likelihoods, matches: Matches, tiles: Values) -> bool:
    """Whether the tiles seem to be of another game or edition: too many outliers, untaught ponds or clashes."""
    best = {crops.cells[number]: likelihoods[number].argmax(axis=1) for number in np.flatnonzero(tiles)}
    seams = [(cell, side, other) for cell in best for side, other in enumerate(beside(cell)[:2]) if other in best]
    clashes = sum(best[cell][side] != best[other][side + 2] for cell, side, other in seams)
    outliers = matches.outliers[tiles]
    too_many_outliers = outliers.sum() > tuning.OUTLIER_SIDES + tuning.OUTLIER_SHARE * outliers.size
    # The built-in ponds vary so widely that another game's sea fits it, but no game of ours is mostly pond.
    water = (outliers | ((likelihoods.argmax(axis=2) == POND) & ~matches.proven)[tiles]).sum()
    too_wet = water > tuning.WATER_SIDES + tuning.WATER_SHARE * outliers.size
    return bool(too_many_outliers or too_wet or clashes > tuning.CLASHES + tuning.CLASH_SHARE * len(seams))
