"""Makes an observation from the crops: matches their sides, their pictures and the things in their water."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from moutons.scorer import Face, parse_face
from moutons.scorer.board.terrain import OPPOSITE
from moutons.scorer.words import gettext
from moutons.vision.arrays import Likelihoods, Matrix, Values, sigmoid
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import beside
from moutons.vision.grid.detection import Grid
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.clustering import cluster
from moutons.vision.tiles.correlation import figure_scores
from moutons.vision.tiles.crops import Crops, cut_each
from moutons.vision.tiles.editions import match_editions
from moutons.vision.tiles.fish import sightings_of, waters_of
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.novelty import is_unfamiliar, outlier_sides
from moutons.vision.tiles.observation import Cause, Observation, ObservedCell
from moutons.vision.tiles.picture_matching import CAST, agreed, recognise
from moutons.vision.tiles.side_matching import Matches
from moutons.vision.tiles.templates import FOREST, POND, TERRAINS, one_hot
from moutons.vision.tiles.things import CROP_SIZE
from moutons.vision.tiles.water import Water

_UNDER_HALF = 0.49


def blank_observation(grid: Grid) -> Observation:
    """All that the grid shows, before any tile is matched."""
    chances = {cell: sum(way.chance for way in join) for join in grid.layout.joins for cell in join[0].cells}
    cells = {}
    for cell, each in grid.candidates.items():
        belongs = chances.get(cell, 1)
        if cell not in grid.tiles and (cell in chances or each.in_frame <= 0.5):
            belongs = min(belongs, _UNDER_HALF)
        shows_table = each.shows_table or cell in chances
        cells[cell] = ObservedCell(
            each.corners, each.odds, shows_table, hidden=each.hidden, lost_sides=each.lost_sides, belongs=belongs
        )
    bare = frozenset(cell for cell, each in grid.cells.items() if each.shows_table and cell not in cells)
    return Observation(
        grid.size, grid.to_photo, cells, bare=bare, joins=tuple(grid.layout.joins), aside=grid.layout.aside
    )


def match_tiles(
    photo: Photo, observation: Observation, crops: Crops, catalogue: Catalogue, settings: Settings
) -> Observation:
    """The observation with the same cells, matched afresh."""
    cells = list(observation.cells.values())
    matches = match_editions(
        crops, catalogue, np.array([cell.odds > 0 and not cell.hidden for cell in cells]), settings
    )
    presences = _presences(cells, crops, matches, settings)
    tiles = (presences >= 0.5) & np.array([not all(cell.lost_sides) for cell in cells])
    guesses = [_guess(likelihoods, settings) for likelihoods in matches.likelihoods]
    waters = _waters(
        photo, cells, crops, matches.likelihoods[..., POND].max(axis=1) > settings.faint, catalogue, settings
    )
    faces, waters = _recognised(guesses, waters, matches, crops, catalogue, settings)
    likelihoods = np.array(
        [_weighted_by_picture(own, face, settings) for own, face in zip(matches.likelihoods, faces, strict=True)]
    )
    unfamiliar = is_unfamiliar(
        crops, likelihoods, matches, tiles & np.array([not cell.hidden for cell in cells]), settings
    )
    wet = np.array([water.wet if water and not water.murky else [False] * 4 for water in waters])
    outliers, unproven = outlier_sides(crops.signatures, matches, tiles, wet, unfamiliar, settings)
    known_water = wet & tiles[:, None] & (outliers < 0) & (likelihoods.argmax(axis=2) == POND)
    likelihoods[..., POND] *= np.where(known_water, settings.wet_weight, 1)
    figures = _figures(guesses, crops, settings)
    cells = [
        replace(
            cell,
            presence=float(presences[n]),
            likelihoods=_flattened(likelihoods[n], cell.lost_sides, settings),
            outliers=tuple(
                None if label < 0 else label for label in np.where(cell.lost_sides, -1, outliers[n]).tolist()
            ),
            unproven=tuple(unproven[n].tolist()),
            figure=figures.get(n),
            marked=None if any(cell.lost_sides) else faces[n],
            water=waters[n],
        )
        for n, cell in enumerate(cells)
    ]
    flaws = [flaw for flaw in observation.flaws if flaw.kind is not FlawKind.UNFAMILIAR]
    # Our own game looks like no other when it is blurred or tiny, and the players can mend that.
    if unfamiliar and any(cell.hidden is Cause.BLUR for cell in cells):
        flaws = [Flaw(FlawKind.BLUR), *(flaw for flaw in flaws if flaw.kind is not FlawKind.BLUR)]
    elif unfamiliar:
        flaws = sorted([*flaws, Flaw(FlawKind.UNFAMILIAR)], key=lambda flaw: not flaw.serious)
    matched = dict(zip(crops.cells, cells, strict=True))
    cast = tuple(sorted({who for each in catalogue.pictures if (who := each.face.character)}))
    return replace(observation, cells=matched, flaws=tuple(flaws), extras=catalogue.extras, cast=cast)


def require_game(grid: Grid, observation: Observation) -> None:
    """Raise `PhotoError` if no game is shown. Faint, unfamiliar squares are windows, books or a floor."""
    few = len(grid.tiles) < 2 * grid.settings.few_tiles
    faint = grid.view.lattice.crispness < (grid.settings.very_crisp if few else grid.settings.crisp)
    unfamiliar = Flaw(FlawKind.UNFAMILIAR) in observation.flaws
    tiles = [cell for cell in observation.cells.values() if cell.holds_tile]
    if not tiles or (faint and (unfamiliar or all(cell.hidden not in (None, Cause.BLUR) for cell in tiles))):
        text = gettext("This does not look like La guerre des moutons. Photograph the whole layout from above.")
        raise PhotoError("no-tiles", "no-grid", text)


def presence_features(odds: Values, crops: Crops, matches: Matches, settings: Settings) -> Matrix:
    """The features that tell a tile from an empty cell.

    By cell: the grid's odds, its sides' fit, and their agreement with those that they face.
    """
    trusted, likelihoods = odds > 0, matches.likelihoods
    usual = max(np.median(matches.misfits[trusted]) if trusted.any() else 1, settings.usual_misfit)
    # Any plain surface passes for forest or water, so those earn nothing by fitting.
    telling = 1 - likelihoods[..., [FOREST, POND]].sum(axis=2).mean(axis=1)
    worst, best = settings.fit_range
    fits = (settings.unusual_misfit - matches.misfits.mean(axis=1) / usual).clip(worst, best * telling)
    numbers = {cell: number for number, cell in enumerate(crops.cells) if trusted[number]}
    neighbours = np.array([[numbers.get(other, -1) for other in beside(cell)] for cell in crops.cells])
    agreements = (likelihoods * likelihoods[neighbours, OPPOSITE]).sum(axis=2)
    seams = np.log(np.interp(agreements, (0, 1), settings.seam_ratios)).sum(axis=1, where=neighbours >= 0)
    return np.column_stack([odds, fits, seams])


def _presences(cells: list[ObservedCell], crops: Crops, matches: Matches, settings: Settings) -> Values:
    """The chance that each cell holds a tile.

    A tile's sides look like the game, and agree with those that they face. A patch of tablecloth's do neither.
    """
    features = presence_features(np.array([cell.odds for cell in cells]), crops, matches, settings)
    grid, fit, seams = (features * settings.presence_weights).T
    # A tile burnt white by glare fits nothing, and is a tile all the same.
    glared = [light.glare > settings.glare for light in crops.lights]
    hidden = np.array([bool(cell.hidden) for cell in cells])
    odds = grid + np.where(hidden, 0, np.where(glared, fit / 2, fit) + seams)
    # Where neither table nor any side of a tile shows, nothing is sure.
    lowest = [0 if cell.shows_table else settings.doubtful_tile for cell in cells]
    highest = [min(cell.belongs, 1 - settings.doubtful_tile * all(cell.lost_sides)) for cell in cells]
    return np.asarray(sigmoid(odds).clip(lowest, highest))


def needs_pictures(likelihoods: Likelihoods, settings: Settings) -> bool:
    """Whether a tile's sides leave something for taught pictures to tell: its face, its character or its fish."""
    guess = _guess(likelihoods, settings)
    return guess.letters in CAST or bool(guess.division.ponds) or likelihoods.max(axis=1).prod() < settings.clear_side


def _guess(likelihoods: Likelihoods, settings: Settings) -> Face:
    """The likeliest face by the tile's own sides. A character may hide one, so all forest or all pond needs less."""
    whole = likelihoods[:, [FOREST, POND]].prod(axis=0)
    if whole.max() > settings.doubtful_tile * likelihoods.max(axis=1).prod():
        return parse_face("FP"[whole.argmax()] * 4)
    return parse_face("".join(TERRAINS[best] for best in likelihoods.argmax(axis=1)))


def _waters(
    photo: Photo, cells: list[ObservedCell], crops: Crops, wanted: Values, catalogue: Catalogue, settings: Settings
) -> list[Water | None]:
    """The water of each tile that may have some. Fish need larger crops than sides do."""
    numbers = [n for n in np.flatnonzero(wanted).tolist() if not all(cells[n].lost_sides)]
    if not numbers:
        return [None] * len(cells)
    raw = cut_each(photo, [cells[n].corners for n in numbers], CROP_SIZE)
    corrected = np.array([crops.lights[n].undo(crop) for n, crop in zip(numbers, raw, strict=True)])
    waters = dict(zip(numbers, waters_of(sightings_of(corrected, settings), catalogue.fish, settings), strict=True))
    waters |= {n: replace(waters[n], murky=True) for n in numbers if any(cells[n].lost_sides)}
    return list(map(waters.get, range(len(cells))))


def _recognised(
    guesses: list[Face],
    waters: list[Water | None],
    matches: Matches,
    crops: Crops,
    catalogue: Catalogue,
    settings: Settings,
) -> tuple[list[Face | None], list[Water | None]]:
    """Each tile's face by the taught pictures, or None; and its water, whose count those may put in doubt.

    For speed, only the tiles that are left in doubt are compared.
    """
    faces: list[Face | None] = [None] * len(guesses)
    if catalogue.pictures:
        wanted = [n for n, likelihoods in enumerate(matches.likelihoods) if needs_pictures(likelihoods, settings)]
        found = recognise(crops.corrected[wanted], [guesses[n] for n in wanted], catalogue.pictures, settings)
        for n, taught in zip(wanted, found, strict=True):
            faces[n], waters[n] = agreed(taught, waters[n])
    return faces, waters


def _weighted_by_picture(likelihoods: Likelihoods, face: Face | None, settings: Settings) -> Likelihoods:
    """The likelihoods, weighted towards the sides of the picture that was recognised.

    Not so for one that may have been taught for its character or fish alone, with sides that nobody confirmed.
    """
    if face is None or face.letters == "FFFF" or face.division.ponds:
        return likelihoods
    weights = likelihoods * np.where(one_hot(face.sides), settings.picture_weight, 1)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _flattened(likelihoods: Likelihoods, lost: Sequence[bool], settings: Settings) -> Likelihoods:
    """The likelihoods with those of lost sides flattened to a hint, which their neighbours outweigh."""
    hints = likelihoods + settings.max_outlier * np.array(lost)[:, None]
    return np.asarray(hints / hints.sum(axis=1, keepdims=True))


def _figures(guesses: list[Face], crops: Crops, settings: Settings) -> dict[int, int]:
    """The cluster of each tile that may hold a character."""
    numbers = [number for number, guess in enumerate(guesses) if guess.letters in CAST]
    if len(numbers) < 2:
        return {}
    scores = figure_scores(crops.corrected[numbers], crops.corrected[numbers])
    return dict(zip(numbers, cluster(1 - np.minimum(scores, scores.T), 1 - settings.same_figure).tolist(), strict=True))
