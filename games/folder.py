"""Opens a data folder, and puts together all that works on it."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from moutons.calibration.errors import DataFolderError
from moutons.games.amendments import Amendments
from moutons.games.checks import Checks
from moutons.games.editor import Editor
from moutons.games.evening import Evening
from moutons.games.players import Players
from moutons.games.rows import RowsEditor
from moutons.games.scanner import Scanner
from moutons.games.storage.box import Box
from moutons.games.storage.repository import Repository
from moutons.games.storage.rows import RowsRepository
from moutons.games.storage.schema import open_games
from moutons.games.storage.screens import Screens
from moutons.games.tables import Tables
from moutons.games.teacher import Teacher


class DataFolder:
    """An open data folder, which no other server can open meanwhile. Raises `DataFolderError`."""

    def __init__(self, path: Path) -> None:
        with ExitStack() as opened:
            self.database = opened.enter_context(open_games(path))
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
            with suppress(DataFolderError):  # it can still be read as it is
                self.box.upgrade()
            self.teacher.recover()
            self.teacher.catalogue()  # learnt now, the first photo need not wait for it
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()
