"""Why a board cannot be as it is written. Each fault is a warning: the board is scored all the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moutons.scorer.board import box
from moutons.scorer.board.board import Board, Cell, beyond
from moutons.scorer.board.face import Character, Face
from moutons.scorer.board.terrain import OPPOSITE, Side, Terrain
from moutons.scorer.scoring.remark import Remark, cells_to_json
from moutons.scorer.words import NOUNS, SIDE_NAMES, at, gettext, joined, ngettext

_PLURALS = {
    Character.WOLF: gettext("wolves"),
    Character.HUNTER: gettext("hunters"),
    Character.FISHERMAN: gettext("fishermen"),
    Character.WARDEN: gettext("wardens"),
}


class Seam(NamedTuple):
    """One side of a tile, and the other terrain that it `faces` on its `neighbour`."""

    side: Side
    terrain: Terrain
    faces: Terrain
    neighbour: Cell


class Misplaced(Remark):
    """A tile whose sides differ from those that they face."""

    def __init__(self, cell: Cell, seams: Sequence[Seam]) -> None:
        self.seams = tuple(seams)
        phrases, data = [], []
        for side, own, other, neighbour in seams:
            names = {"side": SIDE_NAMES[side], "own": NOUNS[own.noun], "other": NOUNS[other.noun]}
            phrases.append(
                gettext("its {side} side is {own} but faces {other}[ at {cell}]", cell=at(neighbour), **names)
            )
            data.append({"side": side.name, "terrain": own.noun, "faces": other.noun, "neighbour": list(neighbour)})
        text = gettext("A tile is misplaced[| or misread]: {seams}.", seams=joined("; ", phrases))
        super().__init__("misplaced", *cell, text, {"seams": data}, [seam.neighbour for seam in seams])


class NotJoined(Remark):
    """A group of tiles that does not touch the largest."""

    def __init__(self, group: Sequence[Cell]) -> None:
        text = ngettext(
            "This tile is not joined to the rest. Is a tile missing, or in the wrong cell?",
            "These {n} tiles are not joined to the rest. Is a tile missing, or in the wrong cell?",
            len(group),
        )
        super().__init__("not-joined", *group[0], text, _places(sorted(group)), sorted(group))


class VillageSquares(Remark):
    """More than one village square."""

    def __init__(self, squares: Sequence[Cell]) -> None:
        text = gettext("There are {n} village squares, but the box holds one.", n=len(squares))
        super().__init__("village-squares", *squares[1], text, _places(squares), squares)


class TooMany(Remark):
    """More of one character than the box holds."""

    def __init__(self, character: Character, tiles: Sequence[Cell]) -> None:
        who, most = _PLURALS[character], box.CHARACTERS[character]
        text = gettext("There are {n} {who}, but the box holds {most}.", n=len(tiles), who=who, most=most)
        values = {"character": character.value, "most": most} | _places(tiles)
        super().__init__("too-many", *tiles[most], text, values, tiles)


class NotInBox(Remark):
    """A face that the base box lacks."""

    def __init__(self, cell: Cell, face: Face) -> None:
        self.face = face
        marks = gettext("[Mark it :wolf, :hunter or :?.|Say who stands on it.]")
        advice = marks if is_empty_forest(face) else gettext("Check its four sides.")
        text = gettext("[The base box has no face {face}|A tile is not in the box]. {advice}", face=face, advice=advice)
        super().__init__("not-in-box", *cell, text, {"face": str(face)})


class Faults(NamedTuple):
    """All that is wrong with a board."""

    clashes: list[tuple[Cell, Side]]  # seams where two terrains meet
    loose: list[list[Cell]]  # the groups of tiles other than the largest
    squares: list[Cell]  # the village squares, when there are several
    surplus: dict[Character, list[Cell]]  # the characters that outnumber the box's
    foreign: list[Cell]  # faces that the base box lacks


def find_faults(board: Board) -> Faults:
    squares = [cell for cell, face in board.items() if face.letters == box.VILLAGE_SQUARE.letters]
    cast = {who: [cell for cell, face in board.items() if face.character is who] for who in box.CHARACTERS}
    # A pond shows that the expansion is in play, and then any face may be one of its own.
    expansion = any(face.division.ponds for _, face in board.items())
    return Faults(
        clashes=board.clashes(),
        loose=board.groups()[1:],
        squares=squares if len(squares) > 1 else [],
        surplus={who: cast[who] for who, most in box.CHARACTERS.items() if len(cast[who]) > most},
        foreign=[cell for cell, face in board.items() if is_empty_forest(face) or not (expansion or box.copies(face))],
    )


def is_empty_forest(face: Face) -> bool:
    """Whether it is all forest with nobody on it, which no tile of the box is."""
    return face.letters == "FFFF" and face.character is None


def warnings_for(faults: Faults, board: Board) -> tuple[Remark, ...]:
    return (
        *_misplaced(faults.clashes, board),
        *map(NotJoined, faults.loose),
        *([VillageSquares(faults.squares)] if faults.squares else []),
        *(TooMany(who, cells) for who, cells in faults.surplus.items()),
        *(NotInBox(cell, board[cell]) for cell in faults.foreign),
    )


def _places(cells: Sequence[Cell]) -> dict[str, object]:
    return {"count": len(cells), "cells": cells_to_json(cells)}


def _misplaced(clashes: list[tuple[Cell, Side]], board: Board) -> Iterator[Remark]:
    """A warning for each tile at fault: of two that clash, the one that clashes more, or else has fewer neighbours."""
    counts = Counter(tile for cell, side in clashes for tile in (cell, beyond(cell, side)))
    blamed: dict[Cell, list[Side]] = {}
    for cell, side in clashes:
        culprit, its_side = max(
            [(beyond(cell, side), OPPOSITE[side]), (cell, side)],
            key=lambda suspect: (counts[suspect[0]], board.around(suspect[0]).count(None)),
        )
        blamed.setdefault(culprit, []).append(its_side)

    for cell, sides in sorted(blamed.items()):
        facing = [(side, board[beyond(cell, side)].sides[OPPOSITE[side]]) for side in sorted(sides)]
        own = board[cell].sides
        yield Misplaced(cell, [Seam(side, own[side], other, beyond(cell, side)) for side, other in facing])
