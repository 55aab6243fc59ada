"""How the fences divide one face into patches (rule 1, within a tile)."""

from functools import cache
from typing import NamedTuple

from moutons.scorer.board.terrain import COLOURS, OPPOSITE, SIDES, Side, Terrain

Sides = tuple[Terrain, Terrain, Terrain, Terrain]
Ponds = tuple[tuple[Side, ...], ...]


class Patch(NamedTuple):
    """The sides of a face that are joined on the tile itself."""

    terrain: Terrain
    sides: tuple[Side, ...]


class Division(NamedTuple):
    """A face's patches, worked out once for all the tiles that show it."""

    patches: tuple[Patch, ...]  # in the order of their first sides
    patch_at: tuple[Patch, ...]  # by side
    ponds: tuple[Patch, ...]
    fences: tuple[tuple[Side, Side], ...]  # a field side, and the forest or pond side next to it


def parted(sides: Sides) -> list[Side]:
    """N or E, where that side and its opposite are of one terrain, and others lie between."""
    return [side for side in SIDES[:2] if sides[side] is sides[side + 2] not in (sides[side + 1], sides[side - 1])]


@cache
def divide(sides: Sides, joined: Side | None, ponds: Ponds) -> Division:
    """Divide a face: adjacent sides of one terrain join, as do `joined` and its opposite. `ponds` overrides that."""
    links = [(side, side.turned(1)) for side in SIDES if sides[side] is sides[side.turned(1)]]
    if joined is not None:
        links.append((joined, OPPOSITE[joined]))
    groups = {side: {side} for side in SIDES}
    for one, other in links:
        merged = groups[one] | groups[other]
        groups.update(dict.fromkeys(merged, merged))
    for pond in ponds:
        groups.update({side: set(pond) for side in pond})

    patch_at = tuple(Patch(sides[side], tuple(sorted(groups[side]))) for side in SIDES)
    patches = tuple(dict.fromkeys(patch_at))
    fences = tuple(
        (side, beside)
        for side in SIDES
        for beside in (side.turned(-1), side.turned(1))
        if sides[side] in COLOURS and sides[beside] in (Terrain.FOREST, Terrain.POND)
    )
    return Division(patches, patch_at, tuple(patch for patch in patches if patch.terrain is Terrain.POND), fences)
