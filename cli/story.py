"""`--explain`: the story of one tile's enclosures, in sentences that can be checked on the table."""

from collections.abc import Iterator, Sequence

from moutons.cli.phrases import at, counted, listed, section
from moutons.scorer import Board, Score, Verdict
from moutons.scorer.board import Cell, Edge
from moutons.scorer.gaps import Gap
from moutons.scorer.verdicts import Forest, Pond

_REMEDIES = {
    "closes": "A tile such as {face} at {cell} would close this gap.",
    "extends": "No face of the base box closes it there; a tile such as {face} at {cell} would carry the field on.",
    "nothing-fits": "No face of the base box fits at {cell}.",
    "unknown": "Only a pond tile could fit at {cell}, and the expansion's faces are not known.",
    "misplaced": "The tile at {cell} shows another terrain there, so one of the two is misplaced.",
}


def concerned(score: Score, cell: Cell) -> list[Verdict]:
    """The enclosures on a tile. Where there is none, those that its forest or pond borders, or that open on to it."""
    wilds = {id(wild) for wild in score.forests + score.ponds if any(side[:2] == cell for side in wild.sides)}
    return score.enclosures_at(cell) or [
        verdict
        for verdict in score.enclosures
        if any(id(wild) in wilds for wild in verdict.forests + verdict.ponds)
        or any(gap.cell == cell for gap in verdict.gaps)
    ]


def explain(board: Board, score: Score, cell: Cell) -> str:
    verdicts = concerned(score, cell)
    stories = [section(_heading(verdict, cell), list(_story(verdict, score))) for verdict in verdicts]
    return "\n\n".join([_opening(board, score, cell, len(verdicts)), *stories])


def _opening(board: Board, score: Score, cell: Cell, count: int) -> str:
    if cell not in board:
        rows, cols = board.extent()
        span = f"The board runs from {rows[0]},{cols[0]} to {rows[-1]},{cols[-1]}."
        return f"No tile lies at {at(cell)}. " + (f"It leaves {counted(count, 'enclosure')} open." if count else span)
    tile = f"The tile at {at(cell)} is {board[cell]}."
    if score.enclosures_at(cell):
        return f"{tile} Its sheep are in {counted(count, 'enclosure')}."
    return f"{tile} It has no sheep." + (f" Its forest or pond borders {counted(count, 'enclosure')}." if count else "")


def _heading(verdict: Verdict, cell: Cell) -> str:
    side = next((side for side in verdict.sides if side[:2] == cell), verdict.sides[0])
    return f"The {verdict.colour} enclosure at {at(side)}"


def _story(verdict: Verdict, score: Score) -> Iterator[str]:
    yield f"It holds {verdict.sheep} sheep: {_sides(verdict.sides)}."
    if verdict.parts:
        parts = listed([f"{len(part)} sheep at {at(part[0])}" for part in verdict.parts])
        ponds = listed([f"the pond at {at(pond.sides[0])}" for pond in verdict.joined_by])
        yield f"Waterproof wool joins {parts}, across {ponds}."
    if verdict.closed:
        yield "It is closed."
    yield from map(_gap, verdict.gaps)
    for threat in verdict.threats:
        path = " > ".join(map(at, threat.path))
        fence = f"between the {threat.forest_side[2].noun} and {threat.field_side[2].noun} sides of that last tile"
        yield f"The wolf at {at(threat.wolf)} cancels it. He goes through the forest, {path}, to the fence {fence}."
    for forest in verdict.forests:
        yield from _forest(forest)
    for pond in verdict.ponds:
        yield _pond(pond, verdict)
    yield _conclusion(verdict, score)


def _sides(sides: Sequence[Edge]) -> str:
    tiles: dict[Cell, str] = {}
    for row, col, side in sides:
        tiles[row, col] = tiles.get((row, col), "") + side.name
    return "; ".join(f"{at(cell)} {letters}" for cell, letters in tiles.items())


def _gap(gap: Gap) -> str:
    return f"It is open at {at(gap.side)}. " + _REMEDIES[gap.remedy].format(face=gap.face, cell=at(gap.cell))


def _forest(forest: Forest) -> Iterator[str]:
    name = f"the forest at {at(forest.sides[0])}"
    if forest.status == "guarded":
        yield f"The wolf at {at(forest.wolves[0])} does nothing: a hunter protects {name}."
    elif forest.status == "quiet" and not forest.strangers:
        yield f"It borders {name}, which has no wolf."
    elif forest.status == "wolf" and forest.hunters:
        yield f"The hunter at {at(forest.hunters[0])} protects it only if he was there before the wolf."
    if forest.strangers and forest.status != "guarded":
        yield f"It borders {name}, where nobody has said who stands at {_cells(forest.strangers)}."


def _pond(pond: Pond, verdict: Verdict) -> str:
    fish = f"at least {pond.fish}" if pond.uncounted else str(pond.fish)
    text = f"It borders the pond at {at(pond.sides[0])}, with {fish} fish"
    if pond.status == "open":
        return f"{text}, but that pond is open at {at(pond.gaps[0])} and gives none."
    if pond.status == "fisherman":
        return f"{text}, but the fisherman at {at(pond.fishermen[0])} takes them all."
    text += ": they count" if verdict.closed else ": they would count if it were closed"
    if pond.status == "guarded":
        return f"{text}, since a warden protects them from the fisherman at {at(pond.fishermen[0])}."
    if pond.strangers:
        return f"{text}, unless a fisherman stands at {_cells(pond.strangers)}."
    return f"{text}, and the warden at {at(pond.wardens[0])} takes none." if pond.wardens else f"{text}."


def _cells(cells: Sequence[Cell]) -> str:
    return listed([at(cell) for cell in cells])


def _conclusion(verdict: Verdict, score: Score) -> str:
    worth = f"It is worth {counted(verdict.points, 'point')}" if verdict.points else "It scores nothing"
    if verdict.best:
        return f"{worth}, and is {verdict.colour}'s best."
    if verdict.best_id is None:
        return f"{worth}, and {verdict.colour} has no enclosure that counts."
    best = score.enclosures[verdict.best_id]
    return f"{worth}. Only {verdict.colour}'s best counts: the one at {at(best.sides[0])}, worth {best.points}."
