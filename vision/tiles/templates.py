"""The catalogue's side templates: a few typical signatures of each terrain, and how to measure a distance to them."""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib import resources
from pathlib import Path

import numpy as np

from moutons.scorer.board.terrain import Terrain
from moutons.vision.arrays import Distances, Likelihoods, Matrix, Signatures, Values

TERRAINS = tuple(Terrain)
FOREST, POND = TERRAINS.index(Terrain.FOREST), TERRAINS.index(Terrain.POND)
BUILT_IN = "side-templates.npz"


@dataclass(frozen=True)
class SideTemplates:
    """Typical signatures of the terrains. Each array but the first has one row for each template."""

    whitening: Matrix  # transforms signatures, so that the ways in which one terrain's sides differ count for little
    signatures: Signatures  # whitened
    terrains: Values  # indices into TERRAINS
    spreads: Values  # the median squared distance of a template's own sides
    seen: Values  # false for one made from a description alone, or from a single answer that may have been a slip

    def whitened(self, signatures: Signatures) -> Signatures:
        """Signatures by tile and side, as one row for each side that can be compared with the templates."""
        return signatures.reshape(-1, signatures.shape[-1]) @ self.whitening

    def misfits(self, distances: Distances) -> Values:
        """Each side's distance to the nearest template, in that one's spreads."""
        return np.asarray(distances.min(axis=1) / self.spreads[distances.argmin(axis=1)])

    def save(self, file: Path) -> None:
        np.savez_compressed(file, **asdict(self))


@cache
def built_in_templates() -> SideTemplates:
    with np.load(io.BytesIO((resources.files("moutons.vision") / "data" / BUILT_IN).read_bytes())) as arrays:
        return SideTemplates(**arrays)


def one_hot(sides: Sequence[Terrain | None]) -> Likelihoods:
    return np.array([[terrain is side for terrain in TERRAINS] for side in sides], float)
