"""From the stills of a video to the few views that make its table."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from moutons.vision.inference.layers import AS_CLEAR, Placement, Visibility
from moutons.vision.inference.standing_flaws import standing_flaws
from moutons.vision.merging.frames import Progress, Still
from moutons.vision.merging.parts import Part, View, grouped, table_of
from moutons.vision.settings import Settings

_STRIDE, _MAX_FRAMES = 3, 40  # stills of which the sharpest is read first; frames that are read in all
_GAP = 5  # columns, so that no cell is near two layouts


def swept(
    stills: Sequence[Still], read: Callable[[Still], list[View]], progress: Progress, settings: Settings
) -> list[Part]:
    """The layouts in a video, the largest first. A few stills are read first, and then those around a gap or a flaw."""
    views: dict[int, list[View]] = {}
    next_ones, parts = _spread(stills), []
    with ThreadPoolExecutor(2) as readers:
        while wanted := sorted(next_ones - views.keys())[: _MAX_FRAMES - len(views)]:
            for done, some in enumerate(readers.map(read, [stills[number] for number in wanted])):
                views[wanted[done]] = some
                progress(len(views) / (len(views) + len(wanted) - done))
            parts = grouped([Part([view], settings) for number in sorted(views) for view in views[number]])
            parts.sort(key=lambda part: -part.size)
            next_ones = _around_the_faults(stills, sorted(views), parts[0] if parts else None)
    return [_thinned(part) for part in parts if part is parts[0] or part.size >= part.settings.few_tiles]


def side_by_side(layouts: Sequence[Part]) -> Part:
    """One part that holds them all, each to the right of the last, until the players choose."""
    views: list[View] = []
    for number, part in enumerate(layouts):
        top, left = map(min, zip(*(cell for view in part.views for cell in view.layer.tiles), strict=True))
        start = max((col + _GAP for view in views for _, col in view.layer.tiles), default=left)
        for view in (each.moved(Placement(0, -top, start - left)) for each in part.views):
            views.append(replace(view, layer=replace(view.layer, layout=number)))
    return Part(views, layouts[0].settings)


def _spread(stills: Sequence[Still]) -> set[int]:
    """The first, the last, and the sharpest of each stride between."""
    stride = max(_STRIDE, -(-2 * len(stills) // _MAX_FRAMES))
    strides = (range(start, min(start + stride, len(stills) - 1)) for start in range(1, len(stills) - 1, stride))
    return {0, len(stills) - 1, *(max(each, key=lambda number: stills[number].sharpness) for each in strides)}


def _around_the_faults(stills: Sequence[Still], read: Sequence[int], part: Part | None) -> set[int]:
    """The stills half way from each faulty one to those read before and after it."""
    views = part.in_order() if part else []
    joined, doubtful = {view.layer.frame for view in views}, _doubtful(views) if views else set()
    faulty = {view.layer.frame for view in views if not doubtful.isdisjoint(view.layer.placed.cells)}
    return {
        (before + after) // 2
        for before, after in pairwise(read)
        if {stills[before].frame, stills[after].frame} - (joined - faulty)
        and (doubtful or not part or {stills[before].frame, stills[after].frame} & joined)
    }


def _doubtful(views: Sequence[View]) -> set[Cell]:
    table = table_of(views)
    flawed = {cell for flaw in standing_flaws(table) if flaw.serious for cell in flaw.cells}
    seen = {cell for cell, each in table.cells.items() if each.in_sight}
    tiles = (cell for cell, each in table.cells.items() if each.holds_tile)
    return flawed | {cell for cell in tiles if not all(c in seen or table.is_bare(c) for c in (cell, *beside(cell)))}


def _thinned(part: Part) -> Part:
    """The part without the frames that add nothing, and with north where the first that is left has it."""
    views = part.in_order()
    table, doubtful = table_of(views), _doubtful(views)
    cells = {near for cell, each in table.cells.items() if each.holds_tile for near in (cell, *beside(cell))}
    best = {cell: table.layer_at(cell) for cell in cells}
    wanted = {cell: (layer.visibility(cell), AS_CLEAR * layer.clarity(cell)) for cell, layer in best.items()}
    for view in sorted(views, key=lambda view: sum(layer is view.layer for layer in best.values())):
        others = [each for each in views if each is not view]
        own = (cell for cell in cells if view.layer.visibility(cell) >= max(wanted[cell][0], Visibility.GLIMPSE))
        covered = (
            any((o.layer.visibility(cell), o.layer.clarity(cell)) >= wanted[cell] for o in others) for cell in own
        )
        if others and all(covered) and _doubtful(others) <= doubtful:
            views = others
    return Part((view.moved(views[0].layer.placement.undone()) for view in views), part.settings)
