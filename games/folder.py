"""Opens a data folder, and puts together all that works on it."""

import sqlite3
import threading
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from moutons.calibration.errors import DataFolderError
from moutons.games.amendments import Amendments
from moutons.games.backups import Backups
from moutons.games.checks import Checks
from moutons.games.deletions import Deletions
from moutons.games.editor import Editor
from moutons.games.errors import GameError
from moutons.games.evening import Evening
from moutons.games.players import Players
from moutons.games.rows import RowsEditor
from moutons.games.scanner import Scanner
from moutons.games.storage.backups.recovery import open_or_recover
from moutons.games.storage.box import Box
from moutons.games.storage.repository import Repository
from moutons.games.storage.reserve import Reserve
from moutons.games.storage.rows import RowsRepository
from moutons.games.storage.schema import locked
from moutons.games.storage.screens import Screens
from moutons.games.tables import Tables
from moutons.games.teacher import Teacher
from moutons.vision.photo.limits import release_freed_memory

_CHORES_EVERY, _QUIET = 60, 300  # seconds; a backup waits until the game is over


class DataFolder:
    """An open data folder, which no other server can open meanwhile. Raises `DataFolderError`."""

    def __init__(self, path: Path) -> None:
        with ExitStack() as opened:
            opened.enter_context(locked(path))
            self.database = opened.enter_context(closing(open_or_recover(path)))
            self.repository, self.box = Repository(self.database), Box(path, self.database)
            self.teacher = Teacher(self.database, self.box)
            self.scanner = opened.enter_context(closing(Scanner(self.teacher.catalogue)))
            self.editor = Editor(self.repository, self.teacher, self.scanner)
            self.checks = Checks(self.teacher, self.scanner)
            opened.callback(self.checks.editor.repository.database.close)
            self.players, self.evening = Players(self.repository), Evening(Screens(self.database))
            self.tables = Tables(self.editor, self.checks, self.evening, self.players, self.scanner)
            self.rows = RowsEditor(RowsRepository(self.database), self.box, self.teacher, self.scanner)
            self.amendments = Amendments(self.box, self.teacher)
            self.reserve, self.backups = Reserve(path), Backups(path, self.repository, self.box, self.teacher)
            self.deletions = Deletions(path, self.repository, self.players, self.reserve)
            self._closing = threading.Event()
            with suppress(DataFolderError):  # it can still be read as it is
                self.box.upgrade()
            self.teacher.recover()
            self.teacher.catalogue()  # learnt now, the first photo need not wait for it
            self._opened = opened.pop_all()

    def keep_house(self) -> None:
        """Fills the reserve, empties the trash of what is old, and backs up: at once, and then until it is closed."""
        quiet = 0
        while not self._closing.wait(quiet and _CHORES_EVERY):
            for chore in (self.reserve.fill, self.deletions.expire, partial(self.backups.tend, quiet)):
                with suppress(GameError, DataFolderError, OSError, sqlite3.Error):  # the next round tries again
                    chore()
            release_freed_memory()
            quiet = _QUIET

    def close(self) -> None:
        self._closing.set()
        self._opened.close()
