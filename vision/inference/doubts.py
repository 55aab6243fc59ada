"""Finds the doubts that matter, by scoring the plausible alternatives to the board."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from moutons.scorer import Board, Remark, Setup
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.face import Character
from moutons.scorer.scoring.outcomes import Outcome, outcome, points_range
from moutons.vision.inference import tuning
from moutons.vision.inference.alternatives import Alternative, alternatives_of, combined, joined_versions
from moutons.vision.inference.evidence import Evidence
from moutons.vision.inference.outliers import outlier_groups, repainted, terrain_question
from moutons.vision.inference.posterior import Posterior
from moutons.vision.inference.questions import FaceQuestion, TileQuestion

_MAX_OPTIONS = 4
_Result = tuple[Outcome, Hashable]


@dataclass(frozen=True)
class Doubts:
    questions: tuple[Remark, ...]  # the one that matters most first
    exhaustive: bool  # false if there were too many alternatives to score them all


def find_doubts(
    evidence: Evidence,
    posteriors: Mapping[Cell, Posterior],
    board: Board,
    setup: Setup,
    unseen: Sequence[Sequence[Cell]],
) -> Doubts:
    """The questions whose answers could change the result.

    `unseen` are the patches that matter though the photo does not show them. Each is asked about, cell by cell.
    """
    ours = _result(board, setup)

    def could_matter(sides: list[Edge]) -> bool:
        return any(_result(other, setup) != ours for other in repainted(board, sides))

    groups = outlier_groups(evidence, board)[: tuning.MAX_GROUPS]
    outliers = list(filter(could_matter, groups))
    if not outliers and groups[1:] and could_matter([side for sides in groups for side in sides]):
        outliers = groups
    # Those answers will have the photo read again, so the same tiles' other doubts can wait.
    waiting = {(row, col) for sides in outliers for row, col, _ in sides}.union(*unseen)
    alternatives = [each for each in alternatives_of(evidence, posteriors, board) if waiting.isdisjoint(each.faces)]
    alternatives.sort(key=lambda alternative: -alternative.chance)

    cells = _at_stake(alternatives, board, setup, ours)
    if not cells and not outliers and len(alternatives) <= tuning.MAX_ALTERNATIVES:
        alternatives = sorted(combined(alternatives), key=lambda alternative: -alternative.chance)
        cells = _at_stake(alternatives, board, setup, ours)
    exhaustive = len(alternatives) <= tuning.MAX_ALTERNATIVES
    if not exhaustive and not cells and not outliers:  # any answer brings the end nearer
        outliers, cells = groups, [next(iter(alternatives[0].faces))]
    for patch in unseen:
        beside_tiles = [cell for cell in patch if cell in board or any(board.around(cell))]
        beside_tiles.sort(key=lambda cell: (-evidence[cell].presence, board.around(cell).count(None)))
        # A tile that is only partly lost comes last: the other answers may settle its lost side.
        cells += sorted(beside_tiles, key=lambda cell: not evidence[cell].lost)
    questions = [terrain_question(board, sides) for sides in outliers]
    return Doubts((*questions, *(_question(cell, evidence, posteriors[cell]) for cell in cells)), exhaustive)


def _at_stake(alternatives: list[Alternative], board: Board, setup: Setup, ours: _Result) -> list[Cell]:
    """The cells to ask about, by how likely each is to be wrong and how much that would change."""
    urgency: dict[Cell, float] = {}
    for alternative in alternatives[: tuning.MAX_ALTERNATIVES]:
        # A question that is already asked settles every alternative that touches its cell.
        settled = not urgency.keys().isdisjoint(alternative.faces)
        if not settled and (theirs := _result(alternative.applied_to(board), setup)) != ours:
            urgency[next(iter(alternative.faces))] = alternative.chance * _stake(ours[0], theirs[0])
    return sorted(urgency, key=lambda cell: -urgency[cell])


def _result(board: Board, setup: Setup) -> _Result:
    """The outcome, and what it may still become when characters or fish are unknown."""
    known = outcome(board, setup)
    if any(face.character is Character.UNKNOWN or None in face.fish for _, face in board.items()):
        return known, tuple(points_range(board, setup).values())
    return known, tuple((points, points) for points in known.points)


def _stake(ours: Outcome, theirs: Outcome) -> int:
    """How much two outcomes differ, in points."""
    points = sum(abs(a - b) for a, b in zip(ours.points, theirs.points, strict=True))
    return 1 + points + tuning.WINNER_STAKE * (ours.winners != theirs.winners)


def _question(cell: Cell, evidence: Evidence, posterior: Posterior) -> Remark:
    presence = evidence[cell].presence
    likeliest = posterior.likeliest(_MAX_OPTIONS, tuning.PLAUSIBLE / _MAX_OPTIONS)
    faces = {face: chance * presence for face, chance in likeliest}
    faces |= dict.fromkeys(joined_versions(posterior.face), tuning.JOINED * faces[posterior.face])
    if 1 - presence < tuning.PLAUSIBLE:
        return FaceQuestion(cell, list(faces))
    ranked = sorted([*faces.items(), (None, 1 - presence)], key=lambda option: -option[1])
    return TileQuestion(cell, [face for face, _ in ranked], evidence[cell].is_hidden)
