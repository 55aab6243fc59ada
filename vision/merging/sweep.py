"""From the stills of a video to the few views that make its table."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from moutons.vision.inference.layers import Visibility
from moutons.vision.inference.standing_flaws import standing_flaws
from moutons.vision.merging import tuning
from moutons.vision.merging.frames import Progress, Still
from moutons.vision.merging.parts import Part, View, grouped, table_of


def swept(stills: Sequence[Still], read: Callable[[Still], View | None], progress: Progress) -> Part | None:
    """The table in a video's stills, if any. A few are read first, and then those around a gap or a flaw."""
    views: dict[int, View | None] = {}
    next_ones, part = _spread(stills), None
    with ThreadPoolExecutor(2) as readers:
        while wanted := sorted(next_ones - views.keys())[: tuning.MAX_FRAMES - len(views)]:
            for done, view in enumerate(readers.map(read, [stills[number] for number in wanted])):
                views[wanted[done]] = view
                progress(len(views) / (len(views) + len(wanted) - done))
            part = _largest([Part([view]) for _, view in sorted(views.items()) if view])
            next_ones = _around_the_faults(stills, sorted(views), part)
    return part and _thinned(part.in_order())


def _spread(stills: Sequence[Still]) -> set[int]:
    """The first, the last, and the sharpest of each stride between."""
    stride = max(tuning.STRIDE, -(-2 * len(stills) // tuning.MAX_FRAMES))
    strides = (range(start, min(start + stride, len(stills) - 1)) for start in range(1, len(stills) - 1, stride))
    return {0, len(stills) - 1, *(max(each, key=lambda number: stills[number].sharpness) for each in strides)}


def _largest(parts: list[Part]) -> Part | None:
    """The largest group of views that lie together. The first frames may show a lap, or another table."""
    groups = grouped(parts)
    return max(groups, key=lambda part: len({cell for view in part.views for cell in view.likenesses}), default=None)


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
    return flawed | {cell for cell, each in table.cells.items() if each.holds_tile and not each.in_sight}


def _thinned(views: list[View]) -> Part:
    """The part without the frames that add nothing, and with north where the first that is left has it."""
    table, doubtful = table_of(views), _doubtful(views)
    cells = {near for cell, each in table.cells.items() if each.holds_tile for near in (cell, *beside(cell))}
    best = {cell: table.layer_at(cell) for cell in cells}
    wanted = {
        cell: (layer.visibility(cell), tuning.NEEDED_CLARITY * layer.clarity(cell)) for cell, layer in best.items()
    }
    for view in sorted(views, key=lambda view: sum(layer is view.layer for layer in best.values())):
        others = [each for each in views if each is not view]
        own = (cell for cell in cells if view.layer.visibility(cell) >= max(wanted[cell][0], Visibility.GLIMPSE))
        covered = (
            any((o.layer.visibility(cell), o.layer.clarity(cell)) >= wanted[cell] for o in others) for cell in own
        )
        if others and all(covered) and _doubtful(others) <= doubtful:
            views = others
    return Part(view.moved(views[0].layer.placement.undone()) for view in views)
