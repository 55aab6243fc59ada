"""Finds the outliers: sides that fit no template, such as an untaught pond's. A cluster takes one question."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from moutons.scorer import Board, Face
from moutons.scorer.board.board import Edge, beyond
from moutons.scorer.board.terrain import OPPOSITE, SIDES, Terrain
from moutons.scorer.scoring.regions import find_regions
from moutons.vision.inference.alternatives import Faces
from moutons.vision.inference.evidence import Evidence
from moutons.vision.inference.posterior import with_unknowns
from moutons.vision.inference.questions import TerrainQuestion
from moutons.vision.settings import Settings
from moutons.vision.tiles.templates import TERRAINS

_MAX_SHOWN = 24  # sides in one question; the rest follow once the photo is read again


def outlier_groups(evidence: Evidence, board: Board, settings: Settings) -> list[list[Edge]]:
    """The clusters of outliers that are still in doubt, the largest first."""
    groups = defaultdict(list)
    for cell, face in board.items():
        observed = evidence[cell]
        for side in SIDES:
            overruled = observed.unproven[side] and TERRAINS[observed.likelihoods[side].argmax()] != face.sides[side]
            if observed.outliers[side] is not None and not overruled:
                groups[observed.outliers[side]].append((*cell, side))
    return sorted(
        (sides for sides in groups.values() if not _is_confirmed(evidence, board, sides, settings)),
        key=len,
        reverse=True,
    )


def repainted(evidence: Evidence, board: Board, sides: Sequence[Edge], settings: Settings) -> Iterator[Faces]:
    """The tiles with these sides as each terrain in turn."""
    # Sides that look alike may only lie under the same thing. Then those that meet are still one terrain.
    seams = [(side, (*beyond(side[:2], side[2]), OPPOSITE[side[2]])) for side in sides]
    met = [seam for seam in seams if seam[1][:2] in board and _is_doubted(evidence, seam[1], settings)]
    inner = [side for seam in met for side in seam]
    for terrain in TERRAINS:
        yield from (_painted(board, each, terrain) for each in ([*sides, *inner], inner))
    # A pond has fish only if all of it is pond, and the rest of it may lie in other clusters, or in none.
    regions = find_regions(board).regions
    wild = [list(region.edges()) for terrain in (Terrain.VILLAGE, Terrain.FOREST) for region in regions[terrain]]
    mostly_ours = [region for region in wild if 2 * len(set(region) & set(sides)) >= len(region)]
    yield _painted(board, [*sides, *(side for region in mostly_ours for side in region)], Terrain.POND)


def _is_doubted(evidence: Evidence, edge: Edge, settings: Settings) -> bool:
    observed, side = evidence[edge[:2]], edge[2]
    return observed.outliers[side] is not None or observed.likelihoods[side].max() <= settings.clear_side


def _painted(board: Board, sides: Sequence[Edge], terrain: Terrain) -> Faces:
    faces = {(row, col): list(board[row, col].sides) for row, col, _ in sides}
    for row, col, side in sides:
        faces[row, col][side] = terrain
    changed = {cell: Face((n, e, s, w)) for cell, (n, e, s, w) in faces.items() if board[cell].sides != (n, e, s, w)}
    return {cell: with_unknowns(face) for cell, face in changed.items()}


def terrain_question(board: Board, sides: Sequence[Edge]) -> TerrainQuestion:
    """The question that asks which terrain these sides are."""
    [(guess, _)] = Counter(board[row, col].sides[side] for row, col, side in sides).most_common(1)
    return TerrainQuestion(sides[:_MAX_SHOWN], guess)


def _is_confirmed(evidence: Evidence, board: Board, sides: Sequence[Edge], settings: Settings) -> bool:
    """Whether half of the cluster faces sides that are beyond doubt, and all of those agree with it."""
    agreements = []
    for row, col, side in sides:
        other, facing = beyond((row, col), side), OPPOSITE[side]
        if other in board and not _is_doubted(evidence, (*other, facing), settings):
            agreements.append(board[other].sides[facing] is board[row, col].sides[side])
    return all(agreements) and 2 * len(agreements) >= len(sides)
