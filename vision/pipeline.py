"""The steps of a scan, shared by the library, the commands and the page: observe a photo, and infer the score."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from numpy.typing import ArrayLike

from moutons.scorer import Setup
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.draw import debug
from moutons.vision.geometry import square_to
from moutons.vision.grid.cells import sigmoid
from moutons.vision.grid.detection import Grid, find_grid
from moutons.vision.grid.loose_tiles import find_loose_tiles
from moutons.vision.grid.rivals import rival_layouts
from moutons.vision.grid.visibility import find_losses
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import Source, load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.threads import limit_blas_threads, run_in_parallel
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.flaws import clarities, photo_flaws, require_colour
from moutons.vision.tiles.observation import Observation, ObservedCell
from moutons.vision.tiles.observing import blank_cells, match_tiles, require_game
from moutons.vision.tiles.refinement import best_crops, best_fitting_quads

# A callback for each step's debug pictures, which are drawn only if it iterates over them.
DebugCallback = Callable[[debug.Pictures], object]

_SURELY_A_TILE = 12.0  # log-odds


def scan(
    photo: Source,
    setup: Setup = DEFAULT_SETUP,
    *,
    corners: ArrayLike | None = None,
    catalogue: Catalogue | None = None,
) -> Scan:
    """Read and score a photo: a path, bytes, an open file, an OpenCV array or a Pillow image. Raises `PhotoError`.

    `corners` are those of any one tile, in pixels, for when the grid is not found or is wrong.
    """
    with limit_blas_threads():
        return scan_photo(load_photo(photo), setup, corners, catalogue)


def scan_photo(
    photo: Photo, setup: Setup, corners: ArrayLike | None, catalogue: Catalogue | None, watch: DebugCallback = bool
) -> Scan:
    result = infer(Table.of(observe(photo, corners, catalogue, watch)), setup=setup)
    watch(debug.scan_pictures(photo, result))
    return result


def observe(
    photo: Photo, corners: ArrayLike | None = None, catalogue: Catalogue | None = None, watch: DebugCallback = bool
) -> Observation:
    """Find the grid, cut out its tiles, and match them against the catalogue."""
    catalogue = catalogue or Catalogue()
    require_colour(photo)
    grid = locate(photo, corners, watch)
    quads = {cell: each.corners for cell, each in sorted(grid.candidates.items())}
    crops, losses = run_in_parallel(partial(best_crops, photo, quads, catalogue), partial(find_losses, grid))
    cells = blank_cells(grid, losses)
    if cells.keys() != quads.keys():  # a lost patch reaches further
        crops = best_crops(photo, {cell: each.corners for cell, each in cells.items()}, catalogue)
    watch(debug.crop_pictures(crops))
    cells = {cell: replace(cells[cell], clarity=clarity) for cell, clarity in clarities(photo, grid, crops).items()}
    flaws = tuple(photo_flaws(photo, grid, crops, losses.covered))
    layouts = rival_layouts(photo, grid)
    observation = match_tiles(Observation(photo.size, grid.to_photo, cells, flaws, layouts), crops, catalogue)
    require_game(grid, observation)
    return observation


def locate(photo: Photo, corners: ArrayLike | None = None, watch: DebugCallback = bool) -> Grid:
    """Find the grid: the first step alone, which suits any game."""
    watch(debug.photo_pictures(photo))
    grid = find_grid(photo, corners)
    watch(debug.grid_pictures(photo, grid))
    return grid


def observe_grid(photo: Photo, corners: ArrayLike | None = None) -> Observation:
    """An observation of where the tiles are, and nothing of what they show."""
    grid = locate(photo, corners)
    tiles = {cell: ObservedCell(t.corners, t.odds, t.in_sight, sigmoid(t.odds)) for cell, t in grid.tiles.items()}
    return Observation(photo.size, grid.to_photo, tiles)


def observe_again(
    photo: Photo, observation: Observation, catalogue: Catalogue, crops: Crops | None = None
) -> Observation:
    """Match an observation's cells again, against a catalogue that has changed since."""
    return match_tiles(observation, best_crops(photo, observation.quads, catalogue, crops), catalogue)


def observe_rows(photo: Photo, catalogue: Catalogue) -> Observation:
    """Observe loose tiles that are laid out in rows to be taught, and not to be scored."""
    require_colour(photo)
    quads = best_fitting_quads(photo, find_loose_tiles(photo), catalogue)
    cells = {cell: ObservedCell(quad, _SURELY_A_TILE) for cell, quad in quads.items()}
    return observe_again(photo, Observation(photo.size, square_to(quads[0, 0]), cells), catalogue)
