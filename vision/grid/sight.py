"""What a view shows at some points of each cell: tile, table, or something that hides them."""

from collections.abc import Sequence
from enum import Enum
from itertools import compress

import cv2
import numpy as np

from moutons.scorer.board.board import Cell, connected
from moutons.scorer.board.terrain import STEPS
from moutons.vision.arrays import Map, Matrix, Quads, Values, sigmoid
from moutons.vision.geometry import around, beside, grid_points, inside, project, sample
from moutons.vision.grid.colours import strangeness
from moutons.vision.grid.frame import Frame
from moutons.vision.grid.rectification import RectifiedView

_FULL_PEAK = 0.85  # the height that the network gives a clear tile's centre
_WHITE, _BURNT = 200, 248  # of 255
_SPILL = 5 * np.array(STEPS)  # pixels
_INTERIOR = grid_points(0.39, 5)
# Weights that average, for each side, the points where its sheep stands.
_ZONES = np.array([_INTERIOR @ (across, down) > np.abs(_INTERIOR @ (down, across)) + 0.1 for down, across in STEPS]).T
_ZONES = _ZONES / _ZONES.sum(axis=0)
# Bilinear weights, from a quadrilateral's corners to those points.
_SPREAD = np.prod(0.5 + _INTERIOR[:, None] * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]), axis=2)


class Cause(str, Enum):
    """Why a photo does not show a place, in the order of the network's maps."""

    COVERED = "covered"
    GLARE = "glare"
    BLUR = "blur"
    CUT_OFF = "cut-off"


class Sight:
    """What a view shows at some points of each quadrilateral of the plane. The arrays are by those, and by point."""

    def __init__(self, view: RectifiedView, quads: Quads, frame: Frame) -> None:
        self._view, self._to_view = view, np.linalg.inv(view.to_photo) @ view.lattice.to_photo
        self.points = project(self._to_view, _SPREAD @ quads)
        self._area, self._colours, self.hidden = map(self._at, (view.maps.area, view.colours, view.maps.hidden))
        self.centre = self._at(view.maps.centre)[:, len(_INTERIOR) // 2]
        self.tiled = sigmoid(_log_odds(self._area) + self._colours)
        self.in_view = inside(self.points, view.picture.shape[1::-1]) & frame.holds(project(view.to_photo, self.points))
        # The network's border spills over the photo's own edge, which is known exactly.
        self.hidden[..., -1] *= frame.holds(project(view.to_photo, self.points[:, :, None] + _SPILL)).all(axis=2)
        # The network misses a spot that is burnt out, if it is no larger than a sheep.
        burnt = sample(cv2.erode(view.picture, np.ones((3, 3), np.uint8)), self.points).min(axis=2) > _BURNT
        self.hidden[burnt & (self._area > 0.5), list(Cause).index(Cause.GLARE)] = 1
        self.shown = self.in_view & (self.hidden.sum(axis=2) < view.settings.hidden)
        self.framed = self.in_view & (self.hidden[..., -1] < 0.5)

    def compare(self, vacant: Values) -> Matrix:
        """Settle which of these points show the same table as elsewhere. Returns the features that tell, by cell."""
        settings, hidden = self._view.settings, self.hidden.sum(axis=2)
        table = vacant & self.in_view & (self.tiled < 0.5) & (hidden < settings.surely_hidden)
        self._unlike = unlike = strangeness(
            self._view.picture, self.points[:, ::2], table[:, ::2], (table & self.shown)[:, ::2], settings
        )
        count = np.maximum(self.in_view.sum(axis=1), 1)
        suspicion, colours = ((each * self.in_view).sum(axis=1) / count for each in (hidden, self._colours))
        features = np.column_stack([np.log(unlike + 0.3), np.log(suspicion + 0.02), colours, np.ones_like(colours)])
        self.shown = np.where(table, (features @ settings.cover_weights < 0)[:, None], self.shown)
        return np.where(table.mean(axis=1, keepdims=True) > 0.5, features, np.nan)

    def spread(self, cells: Sequence[Cell], own: Values) -> None:
        """What hides a part of a tile, or a cell beside one, may reach on as far as the cells look unusual at all."""
        settings = self._view.settings
        tiled = (own & self.shown & (self.tiled > 0.5)).mean(axis=1)
        rest = (own & self.in_view & (~self.shown | (self.tiled < 0.5))).mean(axis=1)
        cut = set(compress(cells, (tiled > settings.shown) & (rest > settings.partly)))
        rim = {other for cell in compress(cells, tiled > 0.5) for other in beside(cell)}
        cut |= rim.intersection(compress(cells, (own & self.framed & ~self.shown).mean(axis=1) > 0.5))
        unusual = set(compress(cells, self._unlike > settings.unusual_look))
        reached = {cell for patch in connected(cut | unusual, around) if not cut.isdisjoint(patch) for cell in patch}
        self.shown &= ~(np.array([cell in reached and cell in unusual for cell in cells])[:, None] & (self.tiled < 0.5))

    def lost_sides(self) -> Values:
        """Which sides are partly out of sight, or suspected of it all over."""
        unshown, hidden = (each @ _ZONES for each in (~self.shown, self.hidden.sum(axis=2) * self.in_view))
        return np.asarray((unshown > self._view.settings.partly) | (hidden > self._view.settings.suspected))

    def causes(self, cells: Sequence[Cell], lost: Values) -> list[Cause]:
        """Each cell's likeliest cause. All that is lost with it votes, since the rim of glare passes for a cover."""
        own = (self.hidden * self.in_view[..., None]).mean(axis=1)
        beyond = (~self.in_view).sum(axis=1) > (self.in_view & ~self.shown).sum(axis=1)
        white = (sample(self._view.picture, self.points).min(axis=2) > _WHITE).any(axis=1)
        causes = dict.fromkeys(cells, Cause.CUT_OFF)
        numbers = {cell: number for number, cell in enumerate(cells) if lost[number].any() and not beyond[number]}
        for patch in connected(numbers, beside):
            inner = [numbers[cell] for cell in patch]
            # What the network knows nothing of is taken for a thing. A finger is as hazy as glare, but never white.
            votes = own[inner].sum(axis=0) * (1, white[inner].any(), 1, 1) + (self._view.settings.faint, 0, 0, 0)
            causes |= dict.fromkeys(patch, list(Cause)[votes.argmax()])
        return list(causes.values())

    def under(self, quads: Quads) -> Values:
        """Which points lie under these tiles."""
        mask = np.zeros(self._view.picture.shape[:2], np.uint8)
        for quad in project(self._to_view, quads).round().astype(np.int32):
            cv2.fillConvexPoly(mask, quad, (1,))
        return sample(mask, self.points) > 0

    def odds(self, own: Values) -> Values:
        """The log-odds of a tile, by the network and the photo's colours. Where little shows, the network guesses."""
        shown, framed = own & self.shown, own & self.framed
        enough = shown.mean(axis=1) > self._view.settings.shown
        points = np.where(enough[:, None], shown, framed)
        area, colours = (
            (each * points).sum(axis=1) / np.maximum(points.sum(axis=1), 1) for each in (self._area, self._colours)
        )
        centre = _log_odds(self.centre / _FULL_PEAK) * self.shown.all(axis=1)
        return np.asarray(_log_odds(area) + centre + colours * enough, float)

    def _at(self, layer: Map) -> Values:
        return self._view.maps.at(layer, self.points)


def _log_odds(share: Values) -> Values:
    share = share.clip(0.01, 0.99)
    return np.asarray(np.log(share / (1 - share)))
