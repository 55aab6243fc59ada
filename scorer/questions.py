"""What to ask the players about the forests and ponds that matter."""

from collections.abc import Iterator

from moutons.scorer import box
from moutons.scorer.board import Board
from moutons.scorer.regions import Region
from moutons.scorer.remark import Remark
from moutons.scorer.rulings import Rulings
from moutons.scorer.terrain import Terrain
from moutons.scorer.wildlife import Dwellers, Wildlife

_CAST = {Terrain.FOREST: ("wolf", "hunter"), Terrain.POND: ("fisherman", "warden")}


def ask(doubts: list[Region], wildlife: Wildlife, board: Board, rulings: Rulings) -> tuple[Remark, ...]:
    """One question for each unknown of these regions, in their order. A tile with two ponds is asked about once."""
    questions = (question for region in doubts for question in _questions(region, wildlife[region], board, rulings))
    return tuple(dict.fromkeys(questions))


def _questions(region: Region, dwellers: Dwellers, board: Board, rulings: Rulings) -> Iterator[Remark]:
    raider, guard = _CAST[region.terrain]
    if not dwellers.protectors(rulings):
        cast = {"terrain": region.terrain.noun, "raider": raider, "guard": guard}
        for cell in dwellers.strangers:
            yield Remark("character", *cell, f"{raider.capitalize()} or {guard}?", cast)
        # Each guard's question names these, so an absurd board must not make the list long.
        raiders = [list(cell) for cell in dwellers.raiders[: max(box.CHARACTERS.values())]]
        for cell, came_first in dwellers.guards.items():
            if came_first is None and dwellers.raiders:
                text = f"Who was in this {region.terrain.noun} first: this {guard}, or the {raider}?"
                yield Remark("first", *cell, text, {**cast, "raiders": raiders})
    for cell in dwellers.uncounted:
        ponds = len(board[cell].division.ponds)
        text = "How many fish are on this tile?" if ponds == 1 else "How many fish are in each pond of this tile?"
        yield Remark("fish", *cell, text, {"ponds": ponds})
