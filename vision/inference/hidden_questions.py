"""The smallest questions that settle what is out of sight: whether tiles lie there, and then the sides that matter."""

from collections.abc import Collection, Iterator

from moutons.scorer import Remark
from moutons.scorer.board.board import Cell, Edge, connected
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.unseen import closable_field, unseen_at_stake
from moutons.vision.geometry import around, beside
from moutons.vision.inference.alternatives import MAX_SCORED
from moutons.vision.inference.concerns import Concern
from moutons.vision.inference.log import Act
from moutons.vision.inference.questions import PhotoQuestion, PlaceQuestion, SideQuestion
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.unseen import Unknowns, Unseen

MAX_QUESTIONS = 3  # about hidden places, beyond which a close photo is quicker
_MAX_PLACES = 12  # on one screen


def hidden_questions(reading: Reading, unseen: Unseen, concern: Concern) -> list[Remark]:
    limit = MAX_SCORED if concern.of_result else 0  # judging a board is slow, and a verdict has few sides
    cells, terrains = concern.unseen(unseen.cells)
    unknowns = unseen.unknowns(cells, terrains)
    open_, steps = unknowns.at_stake(concern.result, limit) if cells else ([], 0)
    if not open_:
        return []
    if concern.of_result and unknowns.count > limit:  # those that matter by themselves come first
        alone = {cell for patch in unseen_at_stake(reading.board, cells, concern.boards.setup) for cell in patch}
        fewer = unseen.unknowns(alone, terrains).at_stake(concern.result, limit)
        open_, steps = fewer if fewer[0] else (open_, steps)
    touched = {unknown[:2] for unknown in open_}
    patches = [patch for patch in connected(cells, beside) if not touched.isdisjoint(patch)]
    cells = {cell for patch in patches for cell in patch}
    likely = sorted(filter(unseen.is_likely, cells))
    if places := sorted(cell for cell in cells if unseen.places.get(cell) == 1):
        questions = list(_places(reading, unseen, concern, places, cells & unseen.places.keys()))
        # Each row of tiles that goes on out of sight takes one more question.
        deeper = any(unseen.places.get(other, 0) > 1 for cell in likely for other in beside(cell))
        steps = 1 + deeper + unseen.unknowns(likely, terrains, True).at_stake(concern.result, limit)[1]
    else:
        questions = [_side(seam, unknowns) for seam in open_ if len(seam) == 3]
    shown = sorted({*likely, *places})
    if steps > MAX_QUESTIONS and concern.of_result and not _had_their_photo(reading, cells):
        # A close photo needs enough clear tiles to be joined by.
        whole = 2 * len(unseen.cells & reading.board.keys()) > len(reading.board)
        return [PhotoQuestion(shown, unseen.cause(shown), whole, reading.is_filmed(shown)), *questions]
    return questions


def _had_their_photo(reading: Reading, cells: Collection[Cell]) -> bool:
    """Whether the players gave a close photo of these cells, or have chosen to do without any."""
    ids, asked = (
        set(map(reading.origin.of, cells)),
        (e for e in reading.log.in_force if e.warning == PhotoQuestion.kind),
    )
    return any(entry.act is Act.CHECK or not ids.isdisjoint(entry.checked) for entry in asked)


def _places(
    reading: Reading, unseen: Unseen, concern: Concern, places: list[Cell], cells: Collection[Cell]
) -> Iterator[Remark]:
    """One question for the places where a tile could close a better field, and one for all the others."""
    field = closable_field(reading.board, cells, concern.boards.setup) if concern.of_result else None
    gaps = {beside(gap[:2])[gap[2]] for gap in field.gaps} if field else set()
    # Places that lie together share a screen, unless a second one is needed anyway.
    together = not list(connected(places, around))[1:]
    first = sorted((cell for cell in places if cell in gaps or (gaps and together)), key=lambda cell: cell not in gaps)
    for some, closed in ((first, field), ([cell for cell in places if cell not in first], None)):
        if some := some[:_MAX_PLACES]:
            yield PlaceQuestion(some, unseen.cause(some), closed, reading.is_filmed(some))


def _side(seam: Edge, unknowns: Unknowns) -> Remark:
    """A side that counts as one terrain alone takes a yes or a no."""
    _, terrain, *others = unknowns.values[seam]
    return SideQuestion(seam, None if others else Terrain(terrain))
