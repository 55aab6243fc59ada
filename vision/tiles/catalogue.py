"""All that tiles are matched against: side templates, built in or taught, and the family's own pictures."""

from __future__ import annotations

from dataclasses import dataclass, field

from moutons.scorer import Face
from moutons.vision.geometry import Array
from moutons.vision.tiles.templates import SideTemplates, built_in_templates


@dataclass(frozen=True)
class PictureTemplate:
    face: Face  # with its marks, as it lies in the picture
    picture: Array  # a light-corrected crop


@dataclass(frozen=True)
class Catalogue:
    """`Catalogue()` is the built-in one."""

    sides: SideTemplates = field(default_factory=built_in_templates)
    pictures: tuple[PictureTemplate, ...] = ()
