"""Why a board cannot be as it is written. Each fault is a warning: the board is scored all the same."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from moutons.scorer import box
from moutons.scorer.board import Board, Cell, beyond
from moutons.scorer.face import Character, Face
from moutons.scorer.remark import Remark
from moutons.scorer.terrain import OPPOSITE, Side

_PLURALS = {
    Character.WOLF: "wolves",
    Character.HUNTER: "hunters",
    Character.FISHERMAN: "fishermen",
    Character.WARDEN: "wardens",
}


@dataclass(frozen=True)
class Faults:
    clashes: list[tuple[Cell, Side]]  # seams where two terrains meet
    loose: list[list[Cell]]  # the groups of tiles other than the largest
    squares: list[Cell]  # the village squares, when there are several
    surplus: dict[Character, list[Cell]]  # the characters that outnumber the box's
    foreign: list[Cell]  # faces that the base box lacks


def find_faults(board: Board) -> Faults:
    squares = [cell for cell, face in board.items() if face.letters == box.VILLAGE_SQUARE.letters]
    cast: dict[Character, list[Cell]] = {}
    for cell, face in board.items():
        if face.character is not None:
            cast.setdefault(face.character, []).append(cell)
    # A pond shows that the expansion is in play, and then any face may be one of its own.
    expansion = any(face.division.ponds for _, face in board.items())
    return Faults(
        clashes=board.clashes(),
        loose=board.groups()[1:],
        squares=squares if len(squares) > 1 else [],
        surplus={who: cast[who] for who, most in box.CHARACTERS.items() if len(cast.get(who, ())) > most},
        foreign=[cell for cell, face in board.items() if is_empty_forest(face) or not (expansion or box.copies(face))],
    )


def is_empty_forest(face: Face) -> bool:
    """No tile is all forest but those of the wolves and hunters."""
    return face.letters == "FFFF" and face.character is None


def warn(faults: Faults, board: Board) -> tuple[Remark, ...]:
    warnings = list(_misplaced(faults.clashes, board))
    for group in faults.loose:
        tiles = "This tile is" if len(group) == 1 else f"These {len(group)} tiles are"
        text = f"{tiles} not joined to the rest. Is a tile missing, or in the wrong cell?"
        warnings.append(Remark("not-joined", *group[0], text, _places(sorted(group))))
    if faults.squares:
        text = f"There are {len(faults.squares)} village squares, but the box holds one."
        warnings.append(Remark("village-squares", *faults.squares[1], text, _places(faults.squares)))
    for who, cells in faults.surplus.items():
        most = box.CHARACTERS[who]
        text = f"There are {len(cells)} {_PLURALS[who]}, but the box holds {most}."
        warnings.append(Remark("too-many", *cells[most], text, {"character": who.value, "most": most} | _places(cells)))
    for cell in faults.foreign:
        face = board[cell]
        advice = "Mark it :wolf, :hunter or :?." if is_empty_forest(face) else "Check its four sides."
        warnings.append(Remark("not-in-box", *cell, f"The base box has no face {face}. {advice}", {"face": str(face)}))
    return tuple(warnings)


def _places(cells: list[Cell]) -> dict[str, object]:
    return {"count": len(cells), "cells": [list(cell) for cell in cells]}


def _misplaced(clashes: list[tuple[Cell, Side]], board: Board) -> Iterator[Remark]:
    """Blame each clash on the tile that clashes more often, or else on the one with fewer neighbours to bear it out."""
    counts = Counter(tile for cell, side in clashes for tile in (cell, beyond(cell, side)))
    blamed: dict[Cell, list[Side]] = {}
    for cell, side in clashes:
        culprit, its_side = max(
            [(beyond(cell, side), OPPOSITE[side]), (cell, side)],
            key=lambda suspect: (counts[suspect[0]], board.around(suspect[0]).count(None)),
        )
        blamed.setdefault(culprit, []).append(its_side)

    for cell, sides in sorted(blamed.items()):
        seams, phrases = [], []
        for side in sorted(sides):
            row, col = beyond(cell, side)
            own, other = board[cell].sides[side], board[row, col].sides[OPPOSITE[side]]
            seams.append({"side": side.name, "terrain": own.noun, "faces": other.noun, "neighbour": [row, col]})
            phrases.append(f"its {side.noun} side is {own.noun} but faces {other.noun} at {row},{col}")
        yield Remark("misplaced", *cell, f"A tile is misplaced: {'; '.join(phrases)}.", {"seams": seams})
