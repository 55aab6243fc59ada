"""The game: faces, boards, their notation, and scores. No OpenCV and no I/O.

The names below are the public library. The modules behind them may change.
"""

from moutons.scorer.board.board import Board
from moutons.scorer.board.face import Face, parse_face
from moutons.scorer.notation.text import BoardError, format_board, parse_board
from moutons.scorer.rulings import Rulings
from moutons.scorer.scoring.remark import Remark
from moutons.scorer.scoring.score import Score, score
from moutons.scorer.scoring.verdicts import Verdict
from moutons.scorer.setup import Adjustment, Setup, SetupError

__all__ = [
    "Adjustment",
    "Board",
    "BoardError",
    "Face",
    "Remark",
    "Rulings",
    "Score",
    "Setup",
    "SetupError",
    "Verdict",
    "format_board",
    "parse_board",
    "parse_face",
    "score",
]
