"""Finds the doubts that matter, by scoring each plausible other reading of the photo."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from moutons.scorer import Board, Face, Remark, Setup, box
from moutons.scorer.board import Cell
from moutons.scorer.face import Character
from moutons.scorer.outcomes import Outcome, outcome, points_range
from moutons.scorer.terrain import SIDES
from moutons.vision.beliefs import Belief, with_unknowns
from moutons.vision.geometry import beside
from moutons.vision.reading import Reading
from moutons.vision.strange_sides import repainted, strange_groups, what_is_this
from moutons.vision.templates import TERRAINS

PLAUSIBLE = 0.004  # the chance below which another reading is not worth a question
NO_TILE = "."
_MOST_RIVALS = 200  # scored for one photo; with more than this it is too unclear to vouch for
_MOST_OPTIONS = 4
_JOINED = 0.3


@dataclass(frozen=True)
class Rival:
    """Another reading of a few cells. The first is the one to ask about."""

    faces: Mapping[Cell, Face | None]
    chance: float

    def applied_to(self, board: Board) -> Board:
        return Board({cell: face for cell, face in {**board, **self.faces}.items() if face is not None})


@dataclass(frozen=True)
class Doubts:
    questions: tuple[Remark, ...]  # the one that matters most first
    exhaustive: bool  # false if there were too many rivals to score them all


def find_doubts(reading: Reading, beliefs: Mapping[Cell, Belief], board: Board, setup: Setup) -> Doubts:
    ours = _result(board, setup)
    strange = [
        sides
        for sides in strange_groups(reading, board)
        if any(_result(b, setup) != ours for b in repainted(board, sides))
    ]
    # Those answers will have the photo read again, so the same tiles' other doubts can wait.
    waiting = {(row, col) for sides in strange for row, col, _ in sides}
    rivals = [rival for rival in _rivals(reading, beliefs, board) if waiting.isdisjoint(rival.faces)]
    rivals.sort(key=lambda rival: -rival.chance)
    urgency: dict[Cell, float] = {}

    def matters(rival: Rival) -> bool:
        if not urgency.keys().isdisjoint(rival.faces):
            return True  # an answer that is already asked for will settle it
        theirs = _result(rival.applied_to(board), setup)
        if theirs != ours:
            urgency[next(iter(rival.faces))] = rival.chance * _stake(ours[0], theirs[0])
        return theirs != ours

    harmless = [rival for rival in rivals[:_MOST_RIVALS] if not matters(rival)]
    together = list(_together(harmless)) if not urgency and not strange else []
    for rival in together[:_MOST_RIVALS]:
        matters(rival)
    cells = sorted(urgency, key=lambda cell: -urgency[cell])
    questions = (
        *(what_is_this(board, sides) for sides in strange),
        *(_question(c, reading, beliefs[c]) for c in cells),
    )
    return Doubts(questions, max(len(rivals), len(together)) <= _MOST_RIVALS)


def _rivals(reading: Reading, beliefs: Mapping[Cell, Belief], board: Board) -> Iterator[Rival]:
    for cell, belief in beliefs.items():
        presence = reading.places[cell].presence
        if cell in board and 1 - presence >= PLAUSIBLE:
            yield Rival({cell: None}, 1 - presence)
        if cell in board and belief.face is not belief.marked:
            yield from (Rival({cell: face}, _JOINED) for face in _joined(belief.face))
        for face, chance in belief.likeliest(_MOST_OPTIONS + 2, PLAUSIBLE):
            if face != board.get(cell) and (chance * presence >= PLAUSIBLE or face == belief.face):
                yield Rival({cell: face}, chance * presence)
                if followers := _followers(cell, face, beliefs, board, chance):
                    yield Rival({cell: face, **followers}, chance * presence)


def _joined(face: Face) -> list[Face]:
    """Sides cannot show that two opposite ones are joined across the tile. No base tile has that, but a pond may."""
    apart = [
        side
        for side in SIDES[:2]
        if face.sides[side] is face.sides[side + 2] not in (face.sides[side + 1], face.sides[side - 1])
    ]
    return [with_unknowns(Face(face.sides, joined=side)) for side in apart if not box.copies(face)]


def _followers(cell: Cell, face: Face, beliefs: Mapping[Cell, Belief], board: Board, chance: float) -> dict[Cell, Face]:
    """The neighbours that would be misread too: two facing sides are often wrong together."""
    followers = {}
    for side, neighbour in enumerate(beside(cell)):
        facing = (side + 2) % 4
        if neighbour in board and board[neighbour].sides[facing] is not face.sides[side]:
            other, its_chance = beliefs[neighbour].best_showing(facing, TERRAINS.index(face.sides[side]))
            if its_chance > chance / 20:
                followers[neighbour] = other
    return followers


def _together(rivals: list[Rival]) -> Iterator[Rival]:
    """Rivals that are harmless alone may not be together: each may close one of an enclosure's two gaps."""
    for count in (2, 3):
        likely = [rival for rival in rivals if rival.chance * rivals[0].chance ** (count - 1) >= PLAUSIBLE]
        for several in combinations(likely[:24], count):
            faces = {cell: face for rival in several for cell, face in rival.faces.items()}
            chance = math.prod(rival.chance for rival in several)
            if chance >= PLAUSIBLE and len(faces) == sum(len(rival.faces) for rival in several):
                yield Rival(faces, chance)


def _result(board: Board, setup: Setup) -> tuple[Outcome, Hashable]:
    """The outcome, and what it may still become when characters or fish are unknown."""
    known = outcome(board, setup)
    if any(face.character is Character.UNKNOWN or None in face.fish for _, face in board.items()):
        return known, tuple(points_range(board, setup).values())
    return known, tuple((points, points) for points in known.points)


def _stake(ours: Outcome, theirs: Outcome) -> int:
    points = sum(abs(a - b) for a, b in zip(ours.points, theirs.points, strict=True))
    return 1 + points + 30 * (ours.winners != theirs.winners)


def _question(cell: Cell, reading: Reading, belief: Belief) -> Remark:
    """`options` are in the notation, the likeliest first."""
    presence = reading.places[cell].presence
    options = {str(face): chance * presence for face, chance in belief.likeliest(_MOST_OPTIONS, PLAUSIBLE / 4)}
    options |= {str(face): _JOINED * options[str(belief.face)] for face in _joined(belief.face)}
    if 1 - presence < PLAUSIBLE:
        return Remark("face", *cell, f"Which tile is this: {' or '.join(options)}?", {"options": list(options)})
    options[NO_TILE] = 1 - presence
    ranked = sorted(options, key=lambda option: -options[option])
    return Remark("tile", *cell, "Is there a tile of the layout here?", {"options": ranked})
