"""The game that lies on the table, as the players see it."""

from functools import cache

import numpy as np

from moutons.scorer import Setup, parse_board, score
from tests.tables import jpeg_of, laid

# Its questions offer the same answers in the same places, and each wrong one changes a total.
BOARD = parse_board("""
FFFF:wolf FRVF VVVR VBPV:fish=2 VVVB
.         VVVV VKVV PVFK:fish=1 .
.         VYVV VFVY FFFF:hunter .
""")
FIRST_TO_LEAVE = "blue"
TOTALS = score(BOARD, Setup(left=(FIRST_TO_LEAVE,))).totals


@cache
def _laid():
    table, corners = laid(BOARD, fill=0.85, size=(1000, 750))
    return jpeg_of(table.picture), corners


def photo():
    return _laid()[0]


def cell_at(point):
    """None on the bare table."""
    corners = _laid()[1]
    return next((cell for cell in corners if np.linalg.norm(np.mean(corners[cell], axis=0) - point) < 30), None)


def face_within(corners):
    """As a close-up with these corners shows it, the first at the top left."""
    if (cell := cell_at(np.mean(corners, axis=0))) is None:
        return None
    return BOARD[cell].turned(-int(np.linalg.norm(_laid()[1][cell] - corners[0], axis=1).argmin()))


def is_true(lesson):
    """Whether all that it says holds of the tile that it pictures."""
    face = BOARD.get(cell_at([float(each) for each in lesson.subject.split(",")]))
    if face is None:
        return False
    sides = zip(lesson.sides, face.sides, strict=True)
    return lesson.face in (None, face) and all(said in (None, own) for said, own in sides)
