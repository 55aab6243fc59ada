"""How a game stands. It is stored with each change, and once it is final only the players can change it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from moutons.games.seating import Seating
from moutons.scorer import Board, Score, Setup, format_board, parse_board
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Face
from moutons.scorer.board.terrain import COLOURS
from moutons.scorer.scoring.score import Sum
from moutons.scorer.scoring.standings import adjustment, leaders
from moutons.vision.inference.layers import Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.table import Table
from moutons.vision.inference.warnings import PhotoWarning


class PlayerResult(NamedTuple):
    """One player's part in a result."""

    player: str  # a colour, or two
    total: int
    won: bool  # alone or not
    best: int  # the points of the best enclosure
    colour: str  # of that enclosure


@dataclass(frozen=True)
class Result:
    """A board and its score, as they were shown. It holds no names, so correcting one changes no result."""

    final: bool  # nothing was left to ask, of the table or of the players
    setup: Setup
    board: str  # in the notation
    origin: Cell  # the id of its first row and column
    points: Mapping[str, int]
    sums: Mapping[str, Sum]
    winners: tuple[str, ...]
    decided: bool  # nothing that was left to ask could change the winners

    @classmethod
    def of(cls, board: Board, origin: Cell, score: Score, final: bool) -> Result:
        return cls(final, score.setup, format_board(board), origin, score.points, score.sums, score.winners, final)

    @classmethod
    def by_hand(cls, seating: Seating) -> Result:
        """The result of a game that has no photo. Each total that was counted stands in for the sheep."""
        setup = seating.setup
        sums = {player: Sum(seating.counted[player], 0, 0, 0, adjustment(player, setup)) for player in setup.players}
        tied = leaders({player: terms.total for player, terms in sums.items()})
        winners = tuple(player for player in tied if player == seating.tie_winner) or tied
        return cls(True, setup, "", (0, 0), {colour.noun: 0 for colour in COLOURS}, sums, winners, True)

    @property
    def totals(self) -> dict[str, int]:
        return {player: terms.total for player, terms in self.sums.items()}

    @property
    def players(self) -> list[PlayerResult]:
        colours = {player: max(player.split("+"), key=self.points.__getitem__) for player in self.sums}
        return [
            PlayerResult(player, self.sums[player].total, player in self.winners, self.points[colour], colour)
            for player, colour in colours.items()
        ]

    def scan(self, table: Table, log: Log) -> Scan:
        """The scan of a final game: its stored board and points, and no doubt, whatever inference now makes of it."""
        scan, faces = infer(table, log, self.setup), _by_id(parse_board(self.board), Placement(0, *self.origin))
        if (inferred := _by_id(scan.board, scan.origin)) != faces:
            scan = infer(table, log.plus(Entry(Act.FACES, {**dict.fromkeys(inferred), **faces})), self.setup)
        score = replace(scan.score, points=self.points, sums=self.sums, winners=self.winners)
        mild = [
            each for each in scan.warnings if (not each.serious if isinstance(each, PhotoWarning) else scan.certain)
        ]
        return replace(scan, score=score, questions=(), warnings=tuple(mild), certain=True, decided=True)


def _by_id(board: Board, origin: Placement) -> dict[Cell, Face]:
    return {origin.of(cell): face for cell, face in board.items()}
