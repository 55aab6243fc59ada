"""A game: the table that was photographed, what the players said of it, and who sat round it."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field, replace
from functools import cached_property

from moutons.games.errors import GameError, decoding
from moutons.games.result import Result
from moutons.games.seating import Seating
from moutons.vision.draw.mosaic import Mosaic
from moutons.vision.inference.log import Log
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.standing_flaws import standing_layouts
from moutons.vision.inference.table import Table


@dataclass(frozen=True, eq=False)
class Game:
    """A game at one moment. It has two versions, so that one person can type names while another answers."""

    id: str
    created: str  # ISO 8601
    seating: Seating
    table: Table
    log: Log
    files: tuple[str, ...]  # the names of those that make the table
    sample: bool  # whether the first is one of our own
    box_revision: int  # when the table was observed
    stored: Result | None = None  # for this table and log
    seating_version: int = 1
    table_version: int = 1
    confirmed: bool = False  # its result, which nothing may then change
    # Not a `cached_property`: before Python 3.12 that has one lock for all instances, so for all tables.
    _scan: list[Scan] = field(default_factory=list, init=False, repr=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False)

    @property
    def by_hand(self) -> bool:
        """Whether it was counted by hand, and so has no photo and no table."""
        return bool(self.seating.counted)

    @property
    def photo(self) -> str:
        """The id of its first photo."""
        return "none" if self.by_hand else self.table.layers[0].photo

    @property
    def size(self) -> tuple[int, int]:
        """The full size of its first photo."""
        return (0, 0) if self.by_hand else self.table.layers[0].observation.size

    @property
    def scan(self) -> Scan | None:
        """Its board, score and doubts, or None while no grid has been found."""
        with self._lock:
            if not (self._scan or self.by_hand) and self.table.cells:
                self._scan.append(self._inferred())
        return self._scan[0] if self._scan else None

    def required_scan(self) -> Scan:
        if self.scan is None:
            raise GameError("bad-request", "this game has no grid yet")
        return self.scan

    @property
    def final(self) -> bool:
        """Whether nothing is left to ask, of the table or of the players."""
        return self.by_hand or (self.scan is not None and self.scan.certain and self.seating.settled)

    @property
    def decided(self) -> bool:
        """Whether nothing that is left to ask can change the winners."""
        return self.by_hand or (self.seating.settled and self.scan is not None and self.scan.decided)

    @property
    def result(self) -> Result | None:
        if (scan := self.scan) is None:
            return Result.by_hand(self.seating) if self.by_hand else None
        return replace(Result.of(scan.board, scan.origin.of((0, 0)), scan.score, self.final), decided=self.decided)

    @cached_property
    def mosaic(self) -> Mosaic | None:
        """What the page shows in place of the photo, once there are several, unless the first shows rival layouts."""
        if not self.table.layers[1:] or (self.table.layers[0].observation.layouts and standing_layouts(self.table)):
            return None
        return Mosaic(self.table)

    def with_stored(self, result: Result | None) -> Game:
        """The same game once its result has been stored. It keeps its scan."""
        game = replace(self, stored=result)
        game._scan.extend(self._scan)
        return game

    def _inferred(self) -> Scan:
        if self.stored and self.stored.final and self.stored.setup == self.seating.setup:
            with decoding():
                return self.stored.scan(self.table, self.log)
        return infer(self.table, self.log, self.seating.setup)
