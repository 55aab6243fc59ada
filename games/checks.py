"""Photos taken during play, to settle a dispute. Each is a game that only one screen sees, and is only in memory.

Its answers count for that photo, and teach the box nothing.
"""

import threading
from dataclasses import dataclass, field, replace
from time import monotonic

from moutons.games.editor import Editor
from moutons.games.game import Game
from moutons.games.scanner import Scanner, Upload
from moutons.games.seating import Seating
from moutons.games.storage.repository import Repository
from moutons.games.storage.schema import games_in_memory
from moutons.games.storage.screens import Screen
from moutons.games.storage.trash import GameTrash
from moutons.games.teacher import Teacher
from moutons.scorer import Setup

_PREFIX = "check"  # no other id has these letters
_KEPT_FOR = 3600  # seconds after its screen was last open
_MAX_KEPT = 16


def is_check(name: str | None) -> bool:
    """Whether the id of a game or a photo is that of a check."""
    return name is not None and name.startswith(_PREFIX)


@dataclass
class _Check:
    game: str
    seen: float = field(default_factory=monotonic)


class Checks:
    """The open checks, one for each screen at most."""

    def __init__(self, teacher: Teacher, scanner: Scanner) -> None:
        self.editor = Editor(Repository(games_in_memory(), _PREFIX), teacher, scanner, teaches=False)
        self._open: dict[str, _Check] = {}  # by screen, the oldest first
        self._lock = threading.RLock()

    def begin(self, screen: Screen, upload: Upload, setup: Setup) -> Game:
        check = self.editor.start(upload, Seating(setup))
        with self._lock:
            for name in {screen.id, *list(self._open)[: 1 - _MAX_KEPT]}:
                self._drop(name)
            self._open[screen.id] = _Check(check.id)
        return check

    def of(self, screen: Screen) -> str | None:
        """The id of a screen's check, which is kept for as long as the screen asks for it."""
        with self._lock:
            for name in [name for name, check in self._open.items() if monotonic() - check.seen > _KEPT_FOR]:
                self._drop(name)
            if check := self._open.get(screen.id):
                check.seen = monotonic()
            return check.game if check else None

    def set_wool(self, check_id: str, waterproof: bool) -> Game:
        check = self.editor.repository.game(check_id)
        seating = replace(check.seating, setup=replace(check.seating.setup, waterproof=waterproof))
        return self.editor.seat(check_id, check.seating_version, seating)

    def end(self, screen: Screen) -> None:
        with self._lock:
            self._drop(screen.id)

    def _drop(self, name: str) -> None:
        if check := self._open.pop(name, None):
            GameTrash(self.editor.repository).erase(check.game)
