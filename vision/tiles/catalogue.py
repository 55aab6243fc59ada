"""All that tiles are matched against: side templates, built in or taught, and the family's pictures and editions."""

from dataclasses import dataclass, field

import numpy as np

from moutons.scorer import Face
from moutons.vision.arrays import Matrix, Picture, Signatures, Values
from moutons.vision.tiles.templates import SideTemplates, built_in_templates


@dataclass(frozen=True)
class PictureTemplate:
    face: Face  # with its marks, as it lies in the picture
    picture: Picture  # a light-corrected crop


@dataclass(frozen=True)
class FishTemplates:
    """The things on the taught ponds. Each array has one row for each."""

    signatures: Signatures = field(default_factory=lambda: np.zeros((0, 0)))
    is_fish: Values = field(default_factory=lambda: np.zeros(0, bool))
    proven: Values = field(default_factory=lambda: np.zeros(0, bool))  # whether that needs no question


@dataclass(frozen=True)
class Edition:
    """Other inks for the same artwork."""

    transform: Matrix  # (3, 4): from the colours of a light-corrected crop to those of the built-in inks
    proven: Values  # by terrain: whether answers bear it out


@dataclass(frozen=True)
class Catalogue:
    """The templates and editions of one box. `Catalogue()` is the built-in one."""

    sides: SideTemplates = field(default_factory=built_in_templates)
    pictures: tuple[PictureTemplate, ...] = ()
    editions: tuple[Edition, ...] = ()
    extras: tuple[str, ...] = ()  # the letters of each face that the players have confirmed, beyond the base box's
    fish: FishTemplates = field(default_factory=FishTemplates)

    def reads_sides_as(self, other: "Catalogue") -> bool:
        """Whether the two differ in their pictures and fish at most."""
        ours, theirs = (
            [*vars(c.sides).values(), *(a for e in c.editions for a in vars(e).values())] for c in (self, other)
        )
        return len(ours) == len(theirs) and all(map(np.array_equal, ours, theirs))

    @property
    def transforms(self) -> list[Matrix]:
        return [edition.transform for edition in self.editions]
