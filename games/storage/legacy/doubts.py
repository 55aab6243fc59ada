"""Whether another plausible board would have another result."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

import numpy as np

from moutons.games.storage.legacy.layers import CLEAR_SIDE, PLAUSIBLE, Array, beside
from moutons.games.storage.legacy.log import LETTERS, Cell
from moutons.games.storage.legacy.posterior import FACES, OPPOSITE, SIDES, Evidence, best_face, face_of
from moutons.scorer import Board, Face, Setup
from moutons.scorer.board.box import copies
from moutons.scorer.scoring.outcomes import outcome, points_range
from moutons.scorer.scoring.regions import find_regions

Edge = tuple[int, int, int]  # row, column and side
Change = Mapping[Cell, Face | None]
Alternative = tuple[Change, float]  # with its chance

_JOINED = 0.3  # the chance that opposite sides of an unknown face are joined
_FOLLOWER = 0.05  # the share of a face's chance at which a neighbour changes too
_MAX_FACES, _MAX_GROUPS, _MAX_COMBINED, _MAX_ALTERNATIVES = 6, 12, 24, 200


def find_doubts(
    evidence: Evidence, chances: Mapping[Cell, Array], board: Board, setup: Setup, unseen: Collection[Cell]
) -> tuple[bool, bool]:
    """Whether a doubt matters, and whether there are too many to score. Those about `unseen` cells are left out."""
    ours = _result(board, setup)

    def matters(change: Change) -> bool:
        return _result(Board({cell: face for cell, face in {**board, **change}.items() if face}), setup) != ours

    groups = _strange_groups(evidence, board)
    strange = [edges for edges in groups if any(map(matters, _repaintings(board, edges)))]
    if not strange and groups[1:] and any(map(matters, _repaintings(board, set().union(*groups)))):
        strange = groups
    waiting = {(row, col) for edges in strange for row, col, _ in edges}.union(unseen)
    tried = [each for each in _alternatives(evidence, chances, board) if waiting.isdisjoint(each[0])]
    if strange or len(tried) > _MAX_ALTERNATIVES or any(matters(change) for change, _ in tried):
        return True, len(tried) > _MAX_ALTERNATIVES
    tried = list(_together(sorted(tried, key=lambda each: -each[1])))
    return len(tried) > _MAX_ALTERNATIVES or any(matters(change) for change, _ in tried), len(tried) > _MAX_ALTERNATIVES


def _result(board: Board, setup: Setup) -> object:
    """The outcome, and what it may still become when characters or fish are unknown."""
    known = outcome(board, setup)
    if any(face.character == "?" or None in face.fish for _, face in board.items()):
        return known, tuple(points_range(board, setup).values())
    return known, tuple((points, points) for points in known.points)


def _strange_groups(evidence: Evidence, board: Board) -> list[set[Edge]]:
    """The largest clusters of sides that neither a template nor their neighbours vouch for."""
    groups, witnesses = defaultdict(set), defaultdict(list)
    for cell, face in board.items():
        seen = evidence[cell]
        for side, (label, other, facing) in enumerate(zip(seen.strange, beside(cell), OPPOSITE, strict=True)):
            if label is None or (seen.unproven[side] and LETTERS[seen.likelihoods[side].argmax()] != face.sides[side]):
                continue
            groups[label].add((*cell, side))
            theirs = evidence[other] if other in board else None
            if theirs and theirs.strange[facing] is None and theirs.likelihoods[facing].max() > CLEAR_SIDE:
                witnesses[label].append(board[other].sides[facing] == face.sides[side])
    doubted = (edges for n, edges in groups.items() if not all(witnesses[n]) or 2 * len(witnesses[n]) < len(edges))
    return sorted(doubted, key=len, reverse=True)[:_MAX_GROUPS]


def _repaintings(board: Board, edges: set[Edge]) -> Iterator[Change]:
    """These sides as each terrain, and then as pond with the villages and forests that they mostly make up."""

    def painted(edges: set[Edge], letter: str) -> Change:
        old = {(row, col): board[row, col].letters for row, col, _ in edges}
        new = {cell: "".join(letter if (*cell, n) in edges else old[cell][n] for n in range(4)) for cell in old}
        return {cell: face_of(new[cell]) for cell in old if new[cell] != old[cell]}

    yield from (painted(edges, letter) for letter in LETTERS)
    wild = [
        set(each.edges()) for terrain, all_ in find_regions(board).regions.items() if terrain in "VF" for each in all_
    ]
    yield painted(edges.union(*(region for region in wild if 2 * len(region & edges) >= len(region))), "P")


def _alternatives(evidence: Evidence, chances: Mapping[Cell, Array], board: Board) -> Iterator[Alternative]:
    """Another face, or a tile missed or imagined."""
    for cell, seen in evidence.items():
        own, best = chances[cell], best_face(chances[cell], seen.marked)
        if cell in board and 1 - seen.presence >= PLAUSIBLE:
            yield {cell: None}, 1 - seen.presence
        if cell not in board and not seen.in_sight:  # the tile that would close the most
            yield {cell: face_of("".join(terrain or "V" for terrain in board.around(cell)))}, seen.presence
        for side, joined in enumerate((":joined=NS", ":joined=EW")):
            parted = best.sides[side] == best.sides[side + 2] not in (best.sides[side + 1], best.sides[side - 1])
            if parted and cell in board and best is not seen.marked and not copies(best):
                yield {cell: face_of(best.letters, joined)}, _JOINED
        likely = np.flatnonzero(own >= min(PLAUSIBLE, own.max()))
        for rank, number in enumerate(likely[np.argsort(-own[likely], kind="stable")[:_MAX_FACES]]):
            face, chance = face_of(FACES[number]) if rank else best, own[number] * seen.presence
            if chance >= PLAUSIBLE if rank else cell not in board:
                yield {cell: face}, chance
                if followers := dict(_followers(cell, face, own[number], chances, board)):
                    yield {cell: face, **followers}, chance


def _followers(
    cell: Cell, face: Face, chance: float, chances: Mapping[Cell, Array], board: Board
) -> Iterator[tuple[Cell, Face]]:
    """The neighbours that would be misread too, with their other faces."""
    for letter, other, facing in zip(face.letters, beside(cell), OPPOSITE, strict=True):
        if other in board and board[other].letters[facing] != letter:
            fitting = chances[other] * (SIDES[:, facing] == LETTERS.index(letter))
            if fitting.max() > chance * _FOLLOWER:
                yield other, face_of(FACES[fitting.argmax()])


def _together(alternatives: list[Alternative]) -> Iterator[Alternative]:
    """The plausible pairs and triples of the first alternatives, which are the likeliest."""
    for count in (2, 3):
        likely = [each for each in alternatives if each[1] * alternatives[0][1] ** (count - 1) >= PLAUSIBLE]
        for several in combinations(likely[:_MAX_COMBINED], count):
            change = {cell: face for faces, _ in several for cell, face in faces.items()}
            chance = math.prod(each for _, each in several)
            if chance >= PLAUSIBLE and len(change) == sum(len(faces) for faces, _ in several):
                yield change, chance
