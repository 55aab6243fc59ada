"""Whether an open enclosure can still be closed, with the tiles that are not on the table.

It lays tiles in the enclosure's holes, and in the holes that those leave, until none is left or nothing fits.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

from moutons.scorer.board import box
from moutons.scorer.board.board import Board, Cell, Edge, beyond
from moutons.scorer.board.face import Face, parse_face
from moutons.scorer.board.terrain import OPPOSITE, SIDES, Terrain
from moutons.scorer.explaining.supply import Family, Tile, kind_of, supply_of
from moutons.scorer.scoring.verdicts import Verdict

MAX_STEPS = 3000  # tiles tried, which take about a second

Plan = dict[Cell, Face]


class Chance(Enum):
    """Whether an enclosure can be closed, or why that cannot be told."""

    YES = "yes"  # whatever is on the backs of the tiles on the table
    NO = "no"  # with the base box, and nothing on the table shows that the expansion is in play
    BLOCKED = "blocked"  # it faces another terrain, so no tile of any box will do
    BACKS = "backs"  # it depends on which of several tiles with the same face are on the table
    EXPANSION = "expansion"  # the base box may not do, but the expansion's unknown faces might
    UNTOLD = "untold"  # there were too many ways to try


class Closing(NamedTuple):
    """What the search found, and how many tiles it tried."""

    chance: Chance
    plan: Mapping[Cell, Face] = {}  # one way to close it, if one is sure to be left
    dead_ends: tuple[Cell, ...] = ()  # its holes that no tile that is left fits
    steps: int = 0


class _StepLimitError(Exception):
    pass


def closing(
    board: Board,
    verdict: Verdict,
    others: Collection[Verdict] = (),
    tiles: Sequence[Tile] = box.TILES,
    max_steps: int = MAX_STEPS,
) -> Closing:
    """Search for a way to close an enclosure.

    `others` are the board's enclosures: with waterproof wool, to join one is to take on all of its parts.
    """
    if any(gap.cell in board for gap in verdict.gaps):
        return Closing(Chance.BLOCKED)
    supply = supply_of(board.values(), tiles)
    search = _Search(board, verdict, others, supply.families, max_steps)
    try:
        first = search.plan(supply.families)
        always = first is not None and search.always(supply.families, first)
    except _StepLimitError:
        return Closing(Chance.UNTOLD, steps=search.steps)
    if first is not None and always:
        return Closing(Chance.YES, first if search.is_sure(first) else {}, steps=search.steps)
    chance = Chance.EXPANSION if supply.strangers else Chance.NO if first is None else Chance.BACKS
    return Closing(chance, dead_ends=search.dead_ends(), steps=search.steps)


class _Search:
    """A backtracking search over the holes of one enclosure."""

    def __init__(
        self, board: Board, verdict: Verdict, others: Collection[Verdict], families: Sequence[Family], max_steps: int
    ) -> None:
        self._board, self._seeds, self._families = board, verdict.sides, families
        self._colour = Terrain[verdict.colour.upper()]
        self._wool = {side: other.sides for other in others if other.parts for side in other.sides}
        self._family_of = {kind_of(face): n for n, each in enumerate(families) for t in each.tiles for face in t}
        self._kinds = frozenset(self._family_of)
        self._giving = cache(Family.giving)
        self._max_steps, self.steps, self._cut_short = max_steps, 0, False

    def plan(self, families: Sequence[Family]) -> Plan | None:
        """A plan that some of these leftovers allow. Short ones come first, or a field would be led on without end."""
        slack = 0
        while True:
            self._cut_short = False
            found = self._complete({}, families, slack)
            if found is not None or not self._cut_short:
                return found
            slack = 2 * slack + 1

    def always(self, families: Sequence[Family], plan: Plan) -> bool:
        """Whether the leftovers that do not allow this plan each allow another."""
        rest = list(families)
        for n, family in enumerate(families):
            good = self._allowing(family, n, plan)
            if bad := tuple(left for left in family.leftovers if left not in good.leftovers):
                rest[n] = family._replace(leftovers=bad)
                other = self.plan(rest)
                if other is None or not self.always(rest, other):
                    return False
                rest[n] = good
        return True

    def is_sure(self, plan: Plan) -> bool:
        return all(self._allowing(family, n, plan) == family for n, family in enumerate(self._families))

    def dead_ends(self) -> tuple[Cell, ...]:
        return tuple(sorted(hole for hole in self._holes({}) or () if not self._options(hole, {}, self._families)))

    def _complete(self, plan: Plan, families: Sequence[Family], slack: int) -> Plan | None:
        """The plan extended to close the enclosure, if it can be while opening at most `slack` more holes."""
        holes = self._holes(plan)
        if not holes:
            return None if holes is None else plan
        choices = {hole: self._options(hole, plan, families) for hole in sorted(holes)}
        # The hardest hole first: if it cannot be filled, the others do not matter.
        hole = min(choices, key=lambda each: (len(choices[each]) > 0, *_ease(choices[each], slack)))
        for _, face in choices[hole]:
            self.steps += 1
            if self.steps > self._max_steps:
                raise _StepLimitError
            more = plan | {hole: face}
            if (then := self._holes(more)) is None:
                continue
            if len(then - holes) > slack:
                self._cut_short = True
            elif (found := self._complete(more, families, slack - len(then - holes))) is not None:
                return found
        return None

    def _options(self, hole: Cell, plan: Plan, families: Sequence[Family]) -> list[tuple[int, Face]]:
        """The faces that fit and may be left, each with the sheep that it puts on bare sides. The likeliest first."""
        beside = (self._board.get(cell) or plan.get(cell) for cell in (beyond(hole, side) for side in SIDES))
        around = tuple(face.sides[OPPOSITE[side]] if face else None for side, face in zip(SIDES, beside, strict=True))
        options = []
        for bare, face in _fitting(self._kinds, around, self._colour):
            n = self._family_of[kind_of(face)]
            if left := self._allowing(families[n], n, plan | {hole: face}).leftovers:
                options.append((bare, len(left) < len(families[n].leftovers), face))
        return [(bare, face) for bare, _, face in sorted(options, key=lambda option: option[:2])]

    def _allowing(self, family: Family, n: int, plan: Plan) -> Family:
        kinds = sorted(kind for kind in map(kind_of, plan.values()) if self._family_of[kind] == n)
        return self._giving(family, tuple(kinds))

    def _holes(self, plan: Plan) -> set[Cell] | None:
        """The empty cells that the enclosure faces once these tiles are laid. None if it faces another terrain."""
        holes, reached, sides = set(), set(self._seeds), list(self._seeds)
        for row, col, side in sides:  # the list grows as the flood spreads
            cell, facing = beyond((row, col), side), OPPOSITE[side]
            face = self._board.get(cell) or plan.get(cell)
            if face is None:
                holes.add(cell)
            elif face.sides[facing] is not self._colour:
                return None
            elif (*cell, facing) not in reached:
                patch: Iterator[Edge] = ((*cell, each) for each in face.division.patch_at[facing].sides)
                new = [each for each in self._wool.get((*cell, facing), patch) if each not in reached]
                reached.update(new)
                sides += new
        return holes


def _ease(options: Sequence[tuple[int, Face]], slack: int) -> tuple[bool, int]:
    return any(not bare for bare, _ in options), sum(bare <= slack for bare, _ in options)


@cache
def _fitting(kinds: frozenset[str], around: tuple[Terrain | None, ...], colour: Terrain) -> list[tuple[int, Face]]:
    turned = sorted({turn for kind in kinds for turn in box.turns_of(kind)})
    faces = [face for face in map(parse_face, turned) if box.fits(face, around)]
    return [
        (sum(side is colour and not near for side, near in zip(face.sides, around, strict=True)), face)
        for face in faces
    ]
