"""What to ask the players about the forests and ponds that matter."""

from collections.abc import Iterator, Sequence

from moutons.scorer.board import box
from moutons.scorer.board.board import Board, Cell
from moutons.scorer.board.face import CAST, Character
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.rulings import Rulings
from moutons.scorer.scoring.regions import Region
from moutons.scorer.scoring.remark import Remark, cells_to_json
from moutons.scorer.scoring.wildlife import Occupants, Wildlife
from moutons.scorer.words import NOUNS, gettext, ngettext


class CharacterQuestion(Remark):
    """Who stands on a tile. In a scan, `tiles` are those that one answer may settle, this one first.

    If he has just been `named`, it asks whether that is sure.
    """

    def __init__(
        self, cell: Cell, terrain: Terrain, tiles: Sequence[Cell] = (), named: Character | None = None
    ) -> None:
        self.terrain, self.named = terrain, named
        text = gettext("Wolf or hunter?") if terrain is Terrain.FOREST else gettext("Fisherman, warden, or only water?")
        if named:
            text = gettext("Sure that this is the {name}?", name=NOUNS[named.value])
        super().__init__("character", *cell, text, _cast(terrain) | _tiles(tiles), tiles)


class FirstQuestion(Remark):
    """Whether the guard on this tile came before the `raiders`."""

    def __init__(self, cell: Cell, terrain: Terrain, raiders: Sequence[Cell], tiles: Sequence[Cell] = ()) -> None:
        self.terrain, (self.raider, self.guard), self.raiders = terrain, CAST[terrain], tuple(raiders)
        if terrain is Terrain.FOREST:
            text = gettext("Who was in this forest first[: this hunter, or the wolf]?")
        else:
            text = gettext("Who was in this pond first[: this warden, or the fisherman]?")
        values = _cast(terrain) | {"raiders": cells_to_json(raiders)} | _tiles(tiles)
        super().__init__("first", *cell, text, values, [*tiles, *raiders])


class FishQuestion(Remark):
    """How many fish are in a tile's one or two `ponds`."""

    def __init__(self, cell: Cell, ponds: int) -> None:
        text = ngettext("How many fish are on this tile?", "How many fish are in each pond of this tile?", ponds)
        super().__init__("fish", *cell, text, {"ponds": ponds})


def _cast(terrain: Terrain) -> dict[str, object]:
    raider, guard = CAST[terrain]
    return {"terrain": terrain.noun, "raider": raider.value, "guard": guard.value}


def _tiles(tiles: Sequence[Cell]) -> dict[str, object]:
    return {"cells": cells_to_json(tiles)} if tiles else {}


def ask(doubts: list[Region], wildlife: Wildlife, board: Board, rulings: Rulings) -> tuple[Remark, ...]:
    """One question for each unknown of these regions, in their order. A tile with two ponds is asked about once."""
    questions = (question for region in doubts for question in _questions(region, wildlife[region], board, rulings))
    return tuple(dict.fromkeys(questions))


def _questions(region: Region, occupants: Occupants, board: Board, rulings: Rulings) -> Iterator[Remark]:
    if not occupants.protectors(rulings):
        yield from (CharacterQuestion(cell, region.terrain) for cell in occupants.strangers)
        # Each guard's question names these, so an absurd board must not make the list long.
        raiders = occupants.raiders[: max(box.CHARACTERS.values())]
        for cell, came_first in occupants.guards.items():
            if came_first is None and raiders:
                yield FirstQuestion(cell, region.terrain, raiders)
    yield from (FishQuestion(cell, len(board[cell].division.ponds)) for cell in occupants.uncounted)
