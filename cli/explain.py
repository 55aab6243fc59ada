"""`--explain`: the story of one tile's enclosures, in sentences that can be checked on the table."""

from collections.abc import Sequence

from moutons.cli.output import localize
from moutons.cli.report import section
from moutons.scorer import Board, Score, Verdict
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.explaining import story
from moutons.scorer.explaining.open_rulings import behind_verdict
from moutons.scorer.explaining.surroundings import surroundings
from moutons.scorer.words import NOUNS, at, gettext, joined, ngettext, sheep


def verdicts_about(score: Score, cell: Cell) -> list[Verdict]:
    """The enclosures on a tile. Where there is none, those that its forest or pond borders, or that open on to it."""
    wilds = {id(wild) for wild in score.forests + score.ponds if any(side[:2] == cell for side in wild.sides)}
    return score.enclosures_at(cell) or [
        verdict
        for verdict in score.enclosures
        if any(id(wild) in wilds for wild in verdict.forests + verdict.ponds)
        or any(gap.cell == cell for gap in verdict.gaps)
    ]


def explained(score: Score, cell: Cell | None) -> dict[str, list[int]]:
    """What `--explain` adds to the JSON."""
    return {"explained": [each.id for each in verdicts_about(score, cell)]} if cell else {}


def explain(board: Board, score: Score, cell: Cell) -> str:
    """What lies at a cell, then the reasons for each verdict about it."""
    verdicts = verdicts_about(score, cell)
    stories = [section(_heading(verdict, cell), _story(verdict, score)) for verdict in verdicts]
    return "\n\n".join([localize(_opening(board, score, cell, len(verdicts))), *stories])


def _opening(board: Board, score: Score, cell: Cell, count: int) -> str:
    enclosures = ngettext("{n} enclosure", "{n} enclosures", count)
    if cell not in board:
        rows, cols = board.extent()
        span = gettext(
            "The board runs from {first} to {last}.", first=at((rows[0], cols[0])), last=at((rows[-1], cols[-1]))
        )
        gap = ngettext("It leaves {n} enclosure open.", "It leaves {n} enclosures open.", count)
        return joined(" ", [gettext("No tile lies at {cell}.", cell=at(cell)), gap if count else span])
    sentences = [gettext("The tile at {cell} is {face}.", cell=at(cell), face=board[cell])]
    if score.enclosures_at(cell):
        return joined(" ", [*sentences, gettext("Its sheep are in {enclosures}.", enclosures=enclosures)])
    sentences.append(gettext("It has no sheep."))
    if count:
        sentences.append(gettext("Its forest or pond borders {enclosures}.", enclosures=enclosures))
    return joined(" ", sentences)


def _heading(verdict: Verdict, cell: Cell) -> str:
    side = next((side for side in verdict.sides if side[:2] == cell), verdict.sides[0])
    return gettext("The {colour} enclosure at {side}", colour=NOUNS[verdict.colour], side=at(side))


def _story(verdict: Verdict, score: Score) -> list[str]:
    holds = gettext("It holds {sheep}: {sides}.", sheep=sheep(verdict.sheep), sides=_sides(verdict.sides))
    reasons = [*story.fences(verdict), *surroundings(verdict, score)]
    return [holds, *reasons, story.conclusion(verdict, score), *behind_verdict(verdict, score)]


def _sides(sides: Sequence[Edge]) -> str:
    tiles: dict[Cell, str] = {}
    for row, col, side in sides:
        tiles[row, col] = tiles.get((row, col), "") + side.name
    return "; ".join(f"{at(cell)} {letters}" for cell, letters in tiles.items())
