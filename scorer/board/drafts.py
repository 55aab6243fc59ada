"""The changes that a player can make to a face, each of which leaves a face that can be."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from moutons.scorer.board.face import CAST, GUARDS, MAX_FISH, Character, Face
from moutons.scorer.board.patches import parted
from moutons.scorer.board.terrain import COLOURS, SIDES, Side, Terrain


def unmarked(sides: Sequence[Terrain | None]) -> Face:
    """A first draft: a side that is not known is village, and the character and fish are still to be said."""
    north, east, south, west = (side or Terrain.VILLAGE for side in sides)
    wild = north is east is south is west and north in CAST
    return uncounted(Face((north, east, south, west), Character.UNKNOWN if wild else None))


def with_side(face: Face, side: Side, terrain: Terrain) -> Face:
    """The face with another terrain on one side, less the marks that may no longer fit."""
    if face.sides[side] is terrain:
        return face
    return with_fish_of(unmarked([terrain if each is side else face.sides[each] for each in SIDES]), face)


def with_fish_of(face: Face, old: Face) -> Face:
    """The face with the fish that were counted on the `old` reading of its tile."""
    counts, ponds = stocks(old), face.division.ponds
    if not ponds or set(counts) <= {None}:
        return face
    if len(ponds) == len(counts):
        return replace(face, fish=old.fish if len(old.fish) < len(counts) else counts)
    overlaps = [[n for n, was in enumerate(old.division.ponds) if set(was.sides) & set(pond.sides)] for pond in ponds]
    if overlaps == [[0], [0]]:  # one count for two ponds: how it is shared is asked if that matters
        return replace(face, fish=counts)
    shares = [[counts[n] for n in each] for each in overlaps]
    sums = [min(sum(filter(None, each)), MAX_FISH) if each and None not in each else None for each in shares]
    return replace(face, fish=tuple(sums))


def with_character(face: Face, character: Character | None) -> Face:
    return replace(face, character=character, came_first=face.came_first if character in GUARDS else None)


def with_more_fish(face: Face, pond: int, more: int) -> Face:
    counts = list(stocks(face))
    counts[pond] = min(max((counts[pond] or 0) + more, 0), MAX_FISH)
    return replace(face, fish=tuple(counts))


def stocks(face: Face) -> tuple[int | None, ...]:
    """The fish of each pond, or None where they are not counted."""
    rest = None if face.fish[:1] == (None,) else 0
    return (*face.fish, rest, rest)[: len(face.division.ponds)]


def characters(face: Face) -> Sequence[Character | None]:
    """Who may stand on it. None is nobody."""
    terrain = face.sides[0]
    if len(set(face.sides)) > 1 or face.ponds or terrain is Terrain.VILLAGE:
        return ()
    if terrain in COLOURS:
        return Character.SHEPHERD, None
    return CAST[terrain] if terrain is Terrain.FOREST else (*CAST[terrain], None)


def fencings(face: Face) -> list[Face]:
    """The same sides, fenced in each possible way: plainly, with opposite sides joined, or with a pond split."""
    plain = replace(face, joined=None, ponds=(), fish=())
    ponds, others = plain.division.ponds, [replace(plain, joined=side) for side in parted(face.sides)]
    if len(ponds) == 1 and face.character is None:
        wet = ponds[0].sides
        for start, end in combinations(range(1, len(wet) + 1), 2):
            others.append(replace(plain, ponds=(wet[:start] + wet[end:], wet[start:end])))
    return [with_fish_of(uncounted(each), face) for each in (plain, *others)] if others else []


def uncounted(face: Face) -> Face:
    return replace(face, fish=(None,) * len(face.division.ponds))
