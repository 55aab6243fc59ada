"""Makes one layout of a view's tiles: linked, numbered, put back where they were knocked from, and measured."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from moutons.scorer.board.board import Cell, connected
from moutons.vision.arrays import Likelihoods, Points, Quad, Quads, Values
from moutons.vision.geometry import beside, project
from moutons.vision.grid.cells import GridCell, measure_cells, tile_poses
from moutons.vision.grid.frame import Frame
from moutons.vision.grid.gaps import without_gaps
from moutons.vision.grid.joining import Join, assembled, in_line
from moutons.vision.grid.links import Part, Pose, cell_at, corners_of, linked, place_of
from moutons.vision.grid.rectification import RectifiedView


class SideReader(Protocol):
    """What knows the game's tiles. Corners are in the photo, and the cells need only be rough."""

    def sides(self, quads: Quads, cells: list[Cell]) -> Likelihoods: ...
    def shows_sheep(self, quads: Quads, cells: list[Cell]) -> bool: ...
    def misfits(self, quads: Quads, cells: list[Cell]) -> Values: ...
    def straightened(self, quad: Quad) -> Quad: ...


class Measured(NamedTuple):
    cells: Mapping[Cell, GridCell]  # the tiles, and the cells within two of them
    tiles: list[Cell]
    joins: list[Join]
    aside: Quads  # in the photo: the tiles in the view that are taken for spares


def measure_layout(view: RectifiedView, frame: Frame, read: SideReader | None = None) -> Measured:
    """Measure the layout that the view's lattice was fitted to. Without `read`, loose parts go by place alone."""
    poses, faint = tile_poses(view, frame)
    if not poses:
        return Measured({}, [], [], np.zeros((0, 4, 2)))
    fitted = set(view.lattice.cells)
    main, *loose = sorted(
        linked(_sized(view, poses, read), view.settings),
        key=lambda part: -len(fitted & {cell_at(p.middle) for p in part.values()}),
    )
    # Squares that are much fainter than the game's are printed on something: a score track, a cloth or a floor.
    # Tiles that were knocked round are faint too, but their sides can vouch for them.
    faintest = _crispness(main) * view.settings.as_crisp
    loose = [part for part in loose if _crispness(part) > faintest or (read and _is_vouched_for(view, part, read))]
    main = _on_the_lattice(main)
    main, loose = _with_unseen_links(view, main, loose, faint, frame)
    if read and loose:
        main, *loose = _with_sides(view, [main, *(_straightened(view, part, read) for part in loose)], read)
    placed, guessed_out, joins, aside = assembled(main, loose, view.settings)
    cells = measure_cells(view, placed | guessed_out, aside, faint, frame)
    found = {cell for cell, each in cells.items() if each.holds_tile} - guessed_out.keys()
    tiles = [cell for group in connected(found, beside) if not placed.keys().isdisjoint(group) for cell in group]
    quads = corners_of(aside)
    return Measured(cells, sorted(tiles), joins, project(view.lattice.to_photo, quads))


def _sized(view: RectifiedView, poses: list[Pose], read: SideReader | None) -> list[Pose]:
    """The poses without their gaps, unless the tiles match better whole. In a blur, sheep pass for edges."""
    smaller, cells = without_gaps(view, poses), [cell_at(pose.middle) for pose in poses]
    if read is None or smaller[0].fill == poses[0].fill:
        return smaller
    to_photo = view.lattice.to_photo
    return min(smaller, poses, key=lambda some: read.misfits(project(to_photo, corners_of(some)), cells).mean())


def _crispness(part: Part) -> float:
    return float(np.mean([pose.crispness for pose in part.values()]))


def _is_vouched_for(view: RectifiedView, part: Part, read: SideReader) -> bool:
    """One or two tiles pass for now: a single one is yet to be straightened, and two may be all forest."""
    return len(part) < view.settings.min_rival or read.shows_sheep(
        project(view.lattice.to_photo, corners_of(part.values())), list(part)
    )


def _on_the_lattice(part: Part) -> Part:
    """The part, with the numbers that the lattice gives most of its tiles."""
    offsets = np.array([pose.middle - place_of(cell) for cell, pose in part.items()])
    offset = place_of(cell_at(complex(np.median(offsets.real), np.median(offsets.imag))))
    return {cell_at(place_of(cell) + offset): pose for cell, pose in part.items()}


def _with_unseen_links(
    view: RectifiedView, main: Part, loose: Sequence[Part], faint: Points, frame: Frame
) -> tuple[Part, list[Part]]:
    """The main part with those that are in line with it, if the tiles that would join them cannot be seen."""
    lined = [in_line(part, main, view.settings) for part in loose]
    if not any(lined):
        return main, list(loose)
    tiles = {cell: pose for part in (*lined, main) for cell, pose in (part or {}).items()}
    cells = measure_cells(view, tiles, [], faint, frame)
    unseen = {cell for cell, each in cells.items() if each.hidden or each.odds > view.settings.bare_odds / 2}
    # Beyond the cells that were measured, anything may join two parts.
    outer = [cell for cell in unseen if not cells.keys() >= set(beside(cell))]
    groups = connected([*main, *unseen], lambda cell: beside(cell) + outer * (cell in outer))
    reached = set(next(groups))
    left = [part for part, moved in zip(loose, lined, strict=True) if reached.isdisjoint(moved or ())]
    return {cell: pose for cell, pose in tiles.items() if cell in reached}, left


def _straightened(view: RectifiedView, part: Part, read: SideReader) -> Part:
    """A single tile, where it matches best. The network places a tile by its neighbours too."""
    if len(part) > 1:
        return part
    [(cell, pose)], to_photo = part.items(), view.lattice.to_photo
    return {
        cell: pose.with_corners(project(np.linalg.inv(to_photo), read.straightened(project(to_photo, pose.corners))))
    }


def _with_sides(view: RectifiedView, parts: Sequence[Part], read: SideReader) -> list[Part]:
    """The parts, with the sides of the loose tiles and of the main part's tiles that they might touch."""
    loose = np.array([(pose.middle, len(part) > 1) for part in parts[1:] for pose in part.values()]).T
    outer = (pose for cell, pose in parts[0].items() if not parts[0].keys() >= set(beside(cell)))
    reaches = 1.5 + view.settings.reach * (1 + loose[1].real)
    near = [pose for pose in outer if (np.abs(loose[0] - pose.middle) < reaches).any()]
    poses = [*near, *(pose for part in parts[1:] for pose in part.values())]
    quads = project(view.lattice.to_photo, corners_of(poses))
    sides = dict(zip((p.middle for p in poses), read.sides(quads, [cell_at(p.middle) for p in poses]), strict=True))
    return [{cell: pose._replace(sides=sides.get(pose.middle)) for cell, pose in part.items()} for part in parts]
