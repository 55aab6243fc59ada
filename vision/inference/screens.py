"""Puts the photo's questions and the score's in one list, on as few screens as will do."""

from collections.abc import Iterator, Sequence

from moutons.scorer import Remark, Score
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion, FishQuestion
from moutons.vision.inference.ponds import pond_question
from moutons.vision.inference.questions import TerrainQuestion
from moutons.vision.inference.reading import Reading


def in_order(doubts: Sequence[Remark], score: Score, reading: Reading, of_totals: bool = True) -> tuple[Remark, ...]:
    """All the questions: an answer to confirm, what a tile is, who stands on it, and then the fish.

    One question takes all the ponds, and with them the sides that seem to be water.
    """
    recounts = [cell for cell in reading.board if _is_count(cell, reading)] if reading.log.answers else []
    watery = [each for each in doubts if isinstance(each, TerrainQuestion) and is_water(each.sides, reading)]
    uncounted = [each.cells[0] for each in score.questions if isinstance(each, FishQuestion)]
    uncounted += [cell for cell in recounts if of_totals and None in reading.board[cell].fish]
    water = [side for each in watery for side in each.sides]
    ponds = [pond_question(reading, score, uncounted, water, of_totals)] if uncounted or water else []
    characters = list(_about_characters(score, reading))
    confirming: list[Remark] = [each for each in characters if isinstance(each, CharacterQuestion) and each.named]
    if not set(recounts).isdisjoint(uncounted):
        confirming += ponds
    # An answer about water has the photo read again, and so keeps its place before the others.
    others = (ponds[0] if each in watery else each for each in doubts)
    return tuple(dict.fromkeys([*confirming, *others, *characters, *ponds]))


def _is_count(cell: Cell, reading: Reading) -> bool:
    """Whether the answer that is queried was about fish."""
    said = reading.answer(cell).queried
    return said is not None and said.character is reading.board[cell].character


def is_water(sides: Sequence[Edge], reading: Reading) -> bool:
    """Whether they all seem to be, both by the side templates and by the model that finds fish."""

    def is_wet(cell: Cell, side: int) -> bool:
        water = reading.evidence[cell].water
        return water is not None and water.wet[side] and reading.board[cell].sides[side] is Terrain.POND

    return all(is_wet((row, col), side) for row, col, side in sides)


def _about_characters(score: Score, reading: Reading) -> Iterator[Remark]:
    asked: set[tuple[str, Cell]] = set()
    for question in score.questions:
        if (question.kind, cell := question.cells[0]) in asked:
            continue
        tiles = [cell]
        if isinstance(question, CharacterQuestion):
            tiles = _lookalikes(cell, reading)
            yield CharacterQuestion(cell, question.terrain, tiles, _named(cell, reading))
        elif isinstance(question, FirstQuestion):
            # One guard who came first is enough, so all those of a forest or pond take one answer.
            same = (each for each in score.questions if isinstance(each, FirstQuestion))
            tiles = [each.cells[0] for each in same if each.raiders == question.raiders]
            yield FirstQuestion(cell, question.terrain, question.raiders, tiles)
        asked.update((question.kind, each) for each in tiles)


def _named(cell: Cell, reading: Reading) -> Character | None:
    said = reading.answer(cell).queried
    return said.character if said and not _is_count(cell, reading) else None


def _lookalikes(cell: Cell, reading: Reading) -> list[Cell]:
    def likeness(each: Cell) -> object:
        return reading.board[each].letters, reading.evidence[each].figure, _named(each, reading)

    unknown = (other for other, face in reading.board.items() if face.character is Character.UNKNOWN and other != cell)
    return [
        cell,
        *(
            other
            for other in unknown
            if reading.evidence[cell].figure is not None and likeness(other) == likeness(cell)
        ),
    ]
