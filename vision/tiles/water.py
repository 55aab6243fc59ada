"""What a photo shows of one tile's water, and the fish that this comes to. It holds no picture."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from moutons.scorer import Face
from moutons.scorer.board.face import Character
from moutons.scorer.board.patches import Patch

Spot = tuple[float, float]  # on a tile: east and south, from -0.5 to 0.5

_OVERFLOW = 0.25  # how much nearer to another side than to its pond's a thing may lie, since shores wind


class Thing(NamedTuple):
    """Something that lies in the water."""

    spot: Spot
    length: float  # in tiles
    look: int  # its cluster in the photo
    is_fish: bool  # the best guess
    known: bool  # whether the players' lessons bear that out
    seems_fish: bool = False  # the guess that owes nothing to a lesson


@dataclass(frozen=True)
class Water:
    """One tile's water."""

    things: tuple[Thing, ...] = ()
    wet: tuple[bool, ...] = (False,) * 4  # by side
    murky: bool = False  # whether a fish could lie there unseen
    figure: bool = False  # whether something far larger than a fish is there
    countable: bool = False  # whether the box's fish are known, and no lesson puts this tile in doubt

    def turned(self, turns: int) -> Water:
        things = tuple(each._replace(spot=turned(each.spot, turns)) for each in self.things)
        return replace(self, things=things, wet=tuple(self.wet[(side - turns) % 4] for side in range(4)))

    def fish_on(self, face: Face) -> list[Spot]:
        """Where the things are that are taken for fish."""
        return [each.spot for each in self.things if each.is_fish and pond_at(each.spot, face)]

    def bears_out(self, face: Face) -> bool:
        """Whether its count of fish is the one that would be guessed with nothing taught."""
        guessed = counts_of((each.spot for each in self.things if each.seems_fish), face)
        return None not in face.fish and sum(filter(None, face.fish)) == sum(guessed)

    def is_plain(self, face: Face) -> bool:
        """Whether all its water shows, with nothing large in it but its character."""
        wet = all(self.wet[side] for pond in face.division.ponds for side in pond.sides)
        return wet and not self.murky and (not self.figure or face.character is not None)

    def counted(self, face: Face) -> Face:
        """The face with its fish counted, or as it is if there is any doubt. A fisherman may be holding one."""
        if face.character is Character.UNKNOWN and face.division.ponds and not self.figure:
            return nobody if None not in (nobody := self.counted(replace(face, character=None))).fish else face
        if None not in face.fish or face.character in (Character.UNKNOWN, Character.FISHERMAN):
            return face
        sure = all(
            each.known if pond_at(each.spot, face) else not (each.known and each.is_fish) for each in self.things
        )
        if not (self.countable and sure and self.is_plain(face)):
            return face
        said = (*face.fish, None) if len(face.fish) == len(face.division.ponds) else (None, None)
        seen = counts_of(self.fish_on(face), face)
        return replace(
            face, fish=tuple(ours if theirs is None else theirs for ours, theirs in zip(seen, said, strict=False))
        )


def pond_at(spot: Spot, face: Face) -> Patch | None:
    """The pond that a spot lies in, if any."""
    depths = _depths(spot)
    side = min((side for pond in face.division.ponds for side in pond.sides), key=depths.__getitem__, default=None)
    return None if side is None or depths[side] > min(depths) + _OVERFLOW else face.division.patch_at[side]


def counts_of(fish: Iterable[Spot], face: Face) -> tuple[int, ...]:
    """How many of them lie in each of the face's ponds."""
    ponds = [pond_at(spot, face) for spot in fish]
    return tuple(map(ponds.count, face.division.ponds))


def turned(spot: Spot, turns: int) -> Spot:
    place = complex(*spot) * 1j**turns
    return place.real, place.imag


def _depths(spot: Spot) -> Sequence[float]:
    east, south = spot
    return 0.5 + south, 0.5 - east, 0.5 - south, 0.5 + east
