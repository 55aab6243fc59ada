"""Photos taken during play, to settle a dispute. Each is a game that only one screen sees, and is only in memory.

Its answers count for that photo. The box is never brought into step with them, so they teach nothing.
"""

import threading
from dataclasses import dataclass, field
from time import monotonic

from moutons.calibration.taught_box import TaughtBox
from moutons.scorer import Setup
from moutons.vision import Scan
from moutons.web.services.inquiry import Inquiry
from moutons.web.services.scanner import Scanner
from moutons.web.services.shelf import Shelf
from moutons.web.storage.database import Scratch
from moutons.web.storage.games import Game, Seating, Upload
from moutons.web.storage.screens import Screen

_PREFIX = "check"  # no other id has these letters
_KEPT_FOR = 3600  # seconds after its screen was last open
_MAX_KEPT = 16


def is_check(name: str | None) -> bool:
    """Of the id of a game or a photo."""
    return name is not None and name.startswith(_PREFIX)


@dataclass
class _Check:
    game: str
    seen: float = field(default_factory=monotonic)
    inquiry: Inquiry | None = None


class Checks:
    def __init__(self, box: TaughtBox, scanner: Scanner) -> None:
        self._database, self._turn = Scratch(), threading.RLock()
        self.shelf = Shelf(self._database, box, scanner, _PREFIX)
        self._open: dict[str, _Check] = {}  # by screen, the oldest first

    def begin(self, screen: Screen, upload: Upload, setup: Setup) -> str:
        with self._turn:
            for name in {screen.id, *list(self._open)[: 1 - _MAX_KEPT]}:
                self._drop(name)
            self._open[screen.id] = _Check(self.shelf.editor.start(upload, Seating(setup)))
            return self._open[screen.id].game

    def of(self, screen: Screen) -> str | None:
        with self._turn:
            for name in [name for name, check in self._open.items() if monotonic() - check.seen > _KEPT_FOR]:
                self._drop(name)
            if check := self._open.get(screen.id):
                check.seen = monotonic()
            return check.game if check else None

    def end(self, screen: Screen) -> None:
        with self._turn:
            self._drop(screen.id)

    def inquiry(self, game: Game, scan: Scan) -> Inquiry:
        """Kept until the check changes, since its screen asks again whenever any table does something."""
        with self._turn:
            check = next((each for each in self._open.values() if each.game == game.id), _Check(game.id))
        if (kept := check.inquiry) is None or kept.scan is not scan:
            check.inquiry = kept = Inquiry(game.table, game.log, scan)
        return kept

    def close(self) -> None:
        self._database.close()

    def _drop(self, name: str) -> None:
        if check := self._open.pop(name, None):
            self.shelf.store.delete(check.game)
