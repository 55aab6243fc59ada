"""The steps of a scan, shared by the library, the commands and the page: observe a photo, and infer the score."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from numpy.typing import ArrayLike

from moutons.scorer import Setup
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.draw import debug
from moutons.vision.geometry import square_to
from moutons.vision.grid.detection import Grid, find_grid
from moutons.vision.grid.layout import SideReader
from moutons.vision.grid.loose_tiles import find_loose_tiles
from moutons.vision.grid.rivals import rival_layouts
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import Source, load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import DEFAULTS, Settings
from moutons.vision.threads import limit_blas_threads, run_in_parallel
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops, cut_crops
from moutons.vision.tiles.flaws import clarities, photo_flaws, require_colour
from moutons.vision.tiles.observation import Cause, Observation, ObservedCell
from moutons.vision.tiles.observing import blank_observation, match_tiles, require_game
from moutons.vision.tiles.refinement import TileReader

# A callback for each step's debug pictures, which are drawn only if it iterates over them.
DebugCallback = Callable[[debug.Pictures], object]

_SURELY_A_TILE = 12.0  # log-odds


def scan(
    photo: Source,
    setup: Setup = DEFAULT_SETUP,
    *,
    corners: ArrayLike | None = None,
    catalogue: Catalogue | None = None,
    settings: Settings = DEFAULTS,
) -> Scan:
    """Read and score a photo: a path, bytes, an open file, an OpenCV array or a Pillow image. Raises `PhotoError`.

    `corners` are those of any one tile, in pixels, for when the grid is not found or is wrong.
    """
    with limit_blas_threads():
        return scan_photo(load_photo(photo), setup, corners, catalogue, settings=settings)


def scan_photo(
    photo: Photo,
    setup: Setup,
    corners: ArrayLike | None,
    catalogue: Catalogue | None,
    watch: DebugCallback = bool,
    settings: Settings = DEFAULTS,
) -> Scan:
    result = infer(Table.of(observe(photo, corners, catalogue, watch, settings)), setup=setup, settings=settings)
    watch(debug.scan_pictures(photo, result))
    return result


def observe(
    photo: Photo,
    corners: ArrayLike | None = None,
    catalogue: Catalogue | None = None,
    watch: DebugCallback = bool,
    settings: Settings = DEFAULTS,
) -> Observation:
    """Find the grid, cut out its tiles, and match them against the catalogue."""
    catalogue = catalogue or Catalogue()
    require_colour(photo)
    reader = TileReader(photo, catalogue, settings)
    grid = locate(photo, corners, watch, reader, settings)
    observation, layouts = run_in_parallel(
        lambda: _read_tiles(photo, grid, reader, catalogue, watch), lambda: rival_layouts(photo, grid)
    )
    require_game(grid, observation)
    return replace(observation, layouts=layouts)


def _read_tiles(
    photo: Photo, grid: Grid, reader: TileReader, catalogue: Catalogue, watch: DebugCallback
) -> Observation:
    blank = blank_observation(grid)
    crops, quads = cut_crops(photo, blank.quads), blank.quads
    tiles = {cell: tile.corners for cell, tile in grid.tiles.items() if not tile.hidden}
    if askew := reader.askew(crops, tiles):
        crops, quads = crops.recut(photo, askew), quads | askew
    watch(debug.crop_pictures(crops))
    clear = clarities(photo, grid, crops)
    cells = {cell: replace(each, corners=quads[cell], clarity=clear[cell]) for cell, each in blank.cells.items()}
    for cell in reader.veiled(crops, tiles | askew):
        cells[cell] = replace(cells[cell], hidden=Cause.COVERED, lost_sides=(True,) * 4)
    blank = replace(blank, cells=cells, flaws=tuple(photo_flaws(photo, grid, crops)))
    return match_tiles(photo, blank, crops, catalogue, grid.settings)


def locate(
    photo: Photo,
    corners: ArrayLike | None = None,
    watch: DebugCallback = bool,
    read: SideReader | None = None,
    settings: Settings = DEFAULTS,
) -> Grid:
    """Find the grid: the first step alone, which suits any game."""
    watch(debug.photo_pictures(photo))
    grid = find_grid(photo, corners, read, settings)
    watch(debug.grid_pictures(photo, grid))
    return grid


def observe_grid(photo: Photo, corners: ArrayLike | None = None) -> Observation:
    """An observation of where the tiles are, and nothing of what they show."""
    grid = locate(photo, corners)
    blank = blank_observation(grid)
    return replace(
        blank, cells={cell: replace(blank.cells[cell], presence=t.presence) for cell, t in grid.tiles.items()}
    )


def observe_again(
    photo: Photo, observation: Observation, catalogue: Catalogue, crops: Crops | None = None
) -> Observation:
    """Match an observation's cells again, against a catalogue that has changed since."""
    return match_tiles(photo, observation, crops or cut_crops(photo, observation.quads), catalogue, DEFAULTS)


def observe_rows(photo: Photo, catalogue: Catalogue) -> Observation:
    """Observe loose tiles that are laid out in rows to be taught, and not to be scored."""
    require_colour(photo)
    quads = TileReader(photo, catalogue, DEFAULTS).shrunk(find_loose_tiles(photo, DEFAULTS))
    cells = {cell: ObservedCell(quad, _SURELY_A_TILE) for cell, quad in quads.items()}
    return observe_again(photo, Observation(photo.size, square_to(quads[0, 0]), cells), catalogue)
