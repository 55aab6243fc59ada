"""Finds the doubts that matter, by scoring each plausible other reading of the photo."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from moutons.scorer import Board, Remark, Setup
from moutons.scorer.board import Cell, Edge
from moutons.scorer.face import Character
from moutons.scorer.outcomes import Outcome, outcome, points_range
from moutons.vision.beliefs import Belief
from moutons.vision.reading import Reading
from moutons.vision.rivals import JOINED, PLAUSIBLE, Rival, joined_versions, rivals_of, together
from moutons.vision.strange_sides import repainted, strange_groups, what_is_this

NO_TILE = "."
_MOST_RIVALS = 200  # scored for one photo; with more than this it is too unclear to vouch for
_MOST_GROUPS = 12
_MOST_OPTIONS = 4


@dataclass(frozen=True)
class Doubts:
    questions: tuple[Remark, ...]  # the one that matters most first
    exhaustive: bool  # false if there were too many rivals to score them all


def find_doubts(reading: Reading, beliefs: Mapping[Cell, Belief], board: Board, setup: Setup) -> Doubts:
    ours = _result(board, setup)

    def could_matter(sides: list[Edge]) -> bool:
        return any(_result(other, setup) != ours for other in repainted(board, sides))

    groups = strange_groups(reading, board)[:_MOST_GROUPS]
    strange = list(filter(could_matter, groups))
    if not strange and groups[1:] and could_matter([side for sides in groups for side in sides]):
        strange = groups
    # Those answers will have the photo read again, so the same tiles' other doubts can wait.
    waiting = {(row, col) for sides in strange for row, col, _ in sides}
    rivals = [rival for rival in rivals_of(reading, beliefs, board) if waiting.isdisjoint(rival.faces)]
    rivals.sort(key=lambda rival: -rival.chance)

    cells = _at_stake(rivals, board, setup)
    if not cells and not strange and len(rivals) <= _MOST_RIVALS:
        rivals = sorted(together(rivals), key=lambda rival: -rival.chance)
        cells = _at_stake(rivals, board, setup)
    exhaustive = len(rivals) <= _MOST_RIVALS
    if not exhaustive and not cells and not strange:  # any answer brings the end nearer
        strange, cells = groups, [next(iter(rivals[0].faces))]
    questions = [what_is_this(board, sides) for sides in strange]
    return Doubts((*questions, *(_question(cell, reading, beliefs[cell]) for cell in cells)), exhaustive)


def _at_stake(rivals: list[Rival], board: Board, setup: Setup) -> list[Cell]:
    """The cells to ask about, by how likely each is to be wrong and how much that would change."""
    ours = _result(board, setup)
    urgency: dict[Cell, float] = {}
    for rival in rivals[:_MOST_RIVALS]:
        # A question that is already asked settles every rival that touches its cell.
        if urgency.keys().isdisjoint(rival.faces) and (theirs := _result(rival.applied_to(board), setup)) != ours:
            urgency[next(iter(rival.faces))] = rival.chance * _stake(ours[0], theirs[0])
    return sorted(urgency, key=lambda cell: -urgency[cell])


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
    options |= {str(face): JOINED * options[str(belief.face)] for face in joined_versions(belief.face)}
    if 1 - presence < PLAUSIBLE:
        return Remark("face", *cell, f"Which tile is this: {' or '.join(options)}?", {"options": list(options)})
    options[NO_TILE] = 1 - presence
    ranked = sorted(options, key=lambda option: -options[option])
    return Remark("tile", *cell, "Is there a tile of the layout here?", {"options": ranked})
