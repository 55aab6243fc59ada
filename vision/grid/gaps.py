"""Measures the gaps between tiles. The network takes most of a gap for tile, which would then be cut out with it."""

from collections.abc import Sequence

import numpy as np

from moutons.vision.arrays import Values
from moutons.vision.geometry import project, sample
from moutons.vision.grid.links import Pose, as_points
from moutons.vision.grid.rectification import RectifiedView
from moutons.vision.settings import Settings

_REACHES = np.linspace(0.26, 0.56, 16)  # from a tile's middle
_LINES = _REACHES[:, None] + 1j * np.linspace(-0.32, 0.32, 9)  # along its east side


def without_gaps(view: RectifiedView, poses: Sequence[Pose]) -> list[Pose]:
    """The poses, with the width and height at which the tiles' straight edges stand out most."""
    if len(poses) < view.settings.few_tiles:  # their own artwork would pass for edges
        return list(poses)
    middles, straight, mirror = (np.array([pose[field] for pose in poses]).reshape(-1, 1, 1, 1) for field in range(3))
    lines = np.multiply.outer([1, -1, 1j, -1j], _LINES)
    points = project(
        np.linalg.inv(view.to_photo) @ view.lattice.to_photo,
        as_points(middles + straight * lines + mirror * lines.conj()),
    )
    colours = sample(view.picture, points).astype(np.int16)  # by tile, side, reach and point
    # A step that holds all along a line is an edge, and not a sheep.
    ranked = np.sort(colours[:, :, 2:] - colours[:, :, :-2], axis=3)
    steps = np.maximum(ranked[:, :, :, 2], -ranked[:, :, :, -3]).clip(0).sum(axis=3).mean(axis=0)
    fill = complex(_size(steps[0] + steps[1], view.settings), _size(steps[2] + steps[3], view.settings))
    return [pose._replace(fill=fill) for pose in poses]


def _size(steps: Values, settings: Settings) -> float:
    """A tile's width, by the first clear peak of the steps. Further out lies the next tile's edge."""
    peak = int(np.argmax((steps >= steps.max() / 2) & (np.diff(steps, append=0) <= 0)))
    around = slice(max(0, peak - 1), peak + 2)
    size = 2 * float(np.average(_REACHES[1:-1][around], weights=steps[around] ** 4 + 1))
    return size if size < settings.plain_gap and steps[0] < steps.max() / 2 else 1
