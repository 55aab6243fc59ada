"""All that tiles are matched against: side templates, built in or taught, and the family's own pictures."""

from dataclasses import dataclass, field

from moutons.scorer import Face
from moutons.vision.arrays import Picture
from moutons.vision.tiles.templates import SideTemplates, built_in_templates


@dataclass(frozen=True)
class PictureTemplate:
    face: Face  # with its marks, as it lies in the picture
    picture: Picture  # a light-corrected crop


@dataclass(frozen=True)
class Catalogue:
    """`Catalogue()` is the built-in one."""

    sides: SideTemplates = field(default_factory=built_in_templates)
    pictures: tuple[PictureTemplate, ...] = ()
