"""One face of a tile, and how it is written: `RRBK`, `FFFF:wolf`, `BBPR:fish=2`."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any

from moutons.scorer.board.patches import Division, Ponds, Sides, divide
from moutons.scorer.board.terrain import COLOURS, OPPOSITE, SIDES, Side, Terrain
from moutons.scorer.words import gettext


class Character(str, Enum):
    """Who stands on a face. The value is his mark in the notation."""

    SHEPHERD = "shepherd"
    WOLF = "wolf"
    HUNTER = "hunter"
    FISHERMAN = "fisherman"
    WARDEN = "warden"
    UNKNOWN = "?"  # a wolf or a hunter in a forest, a fisherman, a warden or nobody in a pond


# The raider and the guard of each wild terrain.
CAST = {Terrain.FOREST: (Character.WOLF, Character.HUNTER), Terrain.POND: (Character.FISHERMAN, Character.WARDEN)}


GUARDS = (Character.HUNTER, Character.WARDEN)
_HOMES = {
    Character.SHEPHERD: (COLOURS, gettext("four field sides of one colour")),
    Character.WOLF: ((Terrain.FOREST,), "FFFF"),
    Character.HUNTER: ((Terrain.FOREST,), "FFFF"),
    Character.FISHERMAN: ((Terrain.POND,), "PPPP"),
    Character.WARDEN: ((Terrain.POND,), "PPPP"),
    Character.UNKNOWN: ((Terrain.FOREST, Terrain.POND), gettext("FFFF or PPPP")),
}
MAX_FISH = 99


class FaceError(ValueError):
    """A face that cannot be read, or cannot be."""

    def __init__(self, expected: str) -> None:
        super().__init__(f"expected {expected}")
        self.expected = expected


@dataclass(frozen=True)
class Face:
    """The upper face of a tile, as it lies."""

    sides: Sides  # north, east, south, west
    character: Character | None = None
    fish: tuple[int | None, ...] = ()  # one count for the face, or one for each of two ponds; None is "not counted"
    came_first: bool | None = None  # whether this guard was there before the wolf or fisherman; None is "not told"
    joined: Side | None = None  # N or E: that side is joined to its opposite, across the tile
    ponds: Ponds = ()  # the sides of each of two ponds, where they would otherwise be one

    def __post_init__(self) -> None:
        self._check_character()
        self._check_shape()
        self._check_fish()
        # Each face has one spelling, so that equal faces compare equal.
        if all(count == 0 for count in self.fish):
            object.__setattr__(self, "fish", ())
        if self.joined is not None:
            object.__setattr__(self, "joined", SIDES[self.joined % 2])
        object.__setattr__(self, "ponds", tuple(sorted(tuple(sorted(pond)) for pond in self.ponds)))

    def _check_character(self) -> None:
        if self.character is not None:
            terrains, home = _HOMES[self.character]
            if len(set(self.sides)) > 1 or self.sides[0] not in terrains or self.ponds:
                raise FaceError(gettext('":{mark}" only on {home}', mark=self.character.value, home=home))
        if self.came_first is not None and self.character not in GUARDS:
            raise FaceError(gettext('":first" or ":later" only on a hunter or a warden'))

    def _check_shape(self) -> None:
        if self.joined is not None and self.sides[self.joined] is not self.sides[OPPOSITE[self.joined]]:
            raise FaceError(gettext('":joined" only between opposite sides of the same terrain'))
        if not self.ponds:
            return
        pond_sides = [side for side in SIDES if self.sides[side] is Terrain.POND]
        if len(self.ponds) != 2 or not all(self.ponds) or sorted(sum(self.ponds, ())) != pond_sides:
            raise FaceError(gettext('":ponds" to share all the pond sides between two ponds, as in PPBB:ponds=N/E'))
        if self.joined in pond_sides:
            raise FaceError(gettext('":joined" or ":ponds" on pond sides, not both'))

    def _check_fish(self) -> None:
        if any(count is not None and not 0 <= count <= MAX_FISH for count in self.fish):
            raise FaceError(gettext("0 to {n} fish", n=MAX_FISH))
        if any(count != 0 for count in self.fish) and len(self.fish) > len(self.division.ponds):
            wet = self.division.ponds
            raise FaceError(
                gettext("one count of fish for each pond") if wet else gettext("fish only on a pond side, P")
            )

    @cached_property
    def division(self) -> Division:
        return divide(self.sides, self.joined, self.ponds)

    @cached_property
    def letters(self) -> str:
        """The four sides without the marks, such as "RRBK"."""
        return "".join(self.sides)

    def turned(self, quarter_turns: int) -> "Face":
        """The same face, turned clockwise."""
        north, east, south, west = (self.sides[side.turned(-quarter_turns)] for side in SIDES)
        fish = self.fish
        if len(fish) == 2:
            first, second = (min(side.turned(quarter_turns) for side in pond.sides) for pond in self.division.ponds)
            fish = fish if first < second else fish[::-1]
        return replace(
            self,
            sides=(north, east, south, west),
            fish=fish,
            joined=None if self.joined is None else self.joined.turned(quarter_turns),
            ponds=tuple(tuple(side.turned(quarter_turns) for side in pond) for pond in self.ponds),
        )

    def __str__(self) -> str:
        marks = [self.letters]
        if self.character is not None:
            marks.append(self.character.value)
        if self.came_first is not None:
            marks.append("first" if self.came_first else "later")
        if self.joined is not None:
            marks.append(f"joined={self.joined.name}{OPPOSITE[self.joined].name}")
        if self.ponds:
            marks.append("ponds=" + "/".join("".join(side.name for side in pond) for pond in self.ponds))
        if self.fish:
            marks.append("fish=" + "/".join("?" if count is None else str(count) for count in self.fish))
        return ":".join(marks)

    def __repr__(self) -> str:
        return f"parse_face({str(self)!r})"


@lru_cache(maxsize=4096)
def parse_face(text: str) -> Face:
    """Read one tile of the notation, in any letter case. Raises `FaceError`."""
    letters, *marks = text.lower().split(":")
    if not re.fullmatch("[rbykvfp]{4}", letters):
        raise FaceError(gettext('four sides, each one of R B Y K V F P, or "." for an empty cell'))
    north, east, south, west = map(Terrain, letters.upper())
    fields: dict[str, Any] = {}
    for mark in marks:
        name, value = _parse_mark(mark)
        if name in fields:
            raise FaceError(gettext('one mark of each kind, but ":{mark}" repeats or contradicts another', mark=mark))
        fields[name] = value
    face = Face((north, east, south, west), **fields)
    if face.ponds and min(fields["ponds"][0]) > min(fields["ponds"][1]):
        return replace(face, fish=face.fish[::-1])  # the counts follow their ponds into clockwise order
    return face


def _parse_mark(mark: str) -> tuple[str, object]:
    """The field of `Face` that a mark sets, and its value."""
    name, _, value = mark.partition("=")
    if mark in [character.value for character in Character]:
        return "character", Character(mark)
    if mark in ("first", "later"):
        return "came_first", mark == "first"
    if name == "fish":
        if not re.fullmatch(r"([0-9]{1,2}|\?)(/([0-9]{1,2}|\?))?", value):
            raise FaceError(gettext("fish=N with N from 0 to {n}, fish=?, or fish=N/N for two ponds", n=MAX_FISH))
        return "fish", tuple(None if count == "?" else int(count) for count in value.split("/"))
    if name == "joined":
        if value not in ("ns", "sn", "ew", "we"):
            raise FaceError(gettext("joined=NS or joined=EW"))
        return "joined", Side[value[0].upper()]
    if name == "ponds":
        if not re.fullmatch("[nesw]+/[nesw]+", value):
            raise FaceError(gettext("the sides of each of two ponds, as in ponds=N/E"))
        return "ponds", tuple(tuple(Side[letter] for letter in pond) for pond in value.upper().split("/"))
    marks = "shepherd, wolf, hunter, fisherman, warden, ?, first, later, fish=, joined=, ponds="
    raise FaceError(gettext("a mark among {marks}", marks=marks))
