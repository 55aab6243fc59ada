"""Finds the outliers: sides that fit no template, such as an untaught pond's. A cluster takes one question."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from moutons.scorer import Board, Face
from moutons.scorer.board.board import Edge, beyond
from moutons.scorer.board.terrain import OPPOSITE, SIDES, Terrain
from moutons.scorer.scoring.regions import find_regions
from moutons.vision.inference import tuning
from moutons.vision.inference.evidence import Evidence
from moutons.vision.inference.posterior import with_unknowns
from moutons.vision.inference.questions import TerrainQuestion
from moutons.vision.tiles.templates import TERRAINS

_MAX_SHOWN = 24  # sides in one question; the rest follow once the photo is read again


def outlier_groups(evidence: Evidence, board: Board) -> list[list[Edge]]:
    """The clusters of outliers that are still in doubt, the largest first."""
    groups = defaultdict(list)
    for cell, face in board.items():
        observed = evidence[cell]
        for side in SIDES:
            overruled = observed.unproven[side] and TERRAINS[observed.likelihoods[side].argmax()] != face.sides[side]
            if observed.outliers[side] is not None and not overruled:
                groups[observed.outliers[side]].append((*cell, side))
    return sorted(
        (sides for sides in groups.values() if not _is_confirmed(evidence, board, sides)), key=len, reverse=True
    )


def repainted(board: Board, sides: Sequence[Edge]) -> Iterator[Board]:
    """The board with these sides as each terrain in turn."""
    for terrain in TERRAINS:
        yield _painted(board, sides, terrain)
    # A pond has fish only if all of it is pond, and the rest of it may lie in other clusters, or in none.
    regions = find_regions(board).regions
    wild = [list(region.edges()) for terrain in (Terrain.VILLAGE, Terrain.FOREST) for region in regions[terrain]]
    mostly_ours = [region for region in wild if 2 * len(set(region) & set(sides)) >= len(region)]
    yield _painted(board, [*sides, *(side for region in mostly_ours for side in region)], Terrain.POND)


def _painted(board: Board, sides: Sequence[Edge], terrain: Terrain) -> Board:
    faces = {(row, col): list(board[row, col].sides) for row, col, _ in sides}
    for row, col, side in sides:
        faces[row, col][side] = terrain
    changed = {cell: Face((n, e, s, w)) for cell, (n, e, s, w) in faces.items() if board[cell].sides != (n, e, s, w)}
    return board.with_tiles({cell: with_unknowns(face) for cell, face in changed.items()})


def terrain_question(board: Board, sides: Sequence[Edge]) -> TerrainQuestion:
    """The question that asks which terrain these sides are."""
    [(guess, _)] = Counter(board[row, col].sides[side] for row, col, side in sides).most_common(1)
    return TerrainQuestion(sides[:_MAX_SHOWN], guess)


def _is_confirmed(evidence: Evidence, board: Board, sides: Sequence[Edge]) -> bool:
    """Whether half of the cluster faces sides that are beyond doubt, and all of those agree with it."""
    agreements = []
    for row, col, side in sides:
        other, facing = beyond((row, col), side), OPPOSITE[side]
        if (
            other in board
            and evidence[other].outliers[facing] is None
            and evidence[other].likelihoods[facing].max() > tuning.CLEAR_SIDE
        ):
            agreements.append(board[other].sides[facing] is board[row, col].sides[side])
    return all(agreements) and 2 * len(agreements) >= len(sides)
