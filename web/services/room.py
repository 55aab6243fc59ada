"""What the open screens share. Each asks for it a few times a second, so none holds on to a thread."""

import math
import secrets
import threading
import time
from pathlib import Path
from typing import IO, Any, cast

from flask import current_app

from moutons.calibration.taught_box import Before, TaughtBox
from moutons.scorer import Setup
from moutons.web.net.addresses import Site
from moutons.web.services.big_screen import BigScreen
from moutons.web.services.bin import Bin
from moutons.web.services.checks import Checks, is_check
from moutons.web.services.evening import NAMELESS, Evening
from moutons.web.services.players import Players
from moutons.web.services.readings import Readings
from moutons.web.services.scanner import Scanner
from moutons.web.services.season import Season
from moutons.web.services.shelf import Shelf
from moutons.web.storage.database import Database
from moutons.web.storage.games import Seating
from moutons.web.storage.rows import RowsStore
from moutons.web.storage.screens import Screen, Screens
from moutons.web.storage.store import Deleted

_PHONE_SILENCE = 120  # seconds; a phone says nothing while its camera is open
_MAX_DELETED = 10  # games that can be brought back


class Room:
    """Raises `DataFolderError`."""

    def __init__(self, data_dir: Path, site: Site) -> None:
        self._database = Database(data_dir)
        self.box = TaughtBox(data_dir)
        self.scanner: Scanner = Scanner(lambda: self.teacher.catalogue())
        self._games = Shelf(self._database, self.box, self.scanner)
        self.store, self.teacher, self.editor = self._games.store, self._games.teacher, self._games.editor
        self.checks = Checks(self.box, self.scanner)
        self.rows = RowsStore(self._database)
        self.players = Players(self._database)
        self.season = Season(self._database, self.store)
        self.evening = Evening(self.store, Screens(self._database))
        self.readings = Readings()
        self.big_screen = BigScreen()
        self.deleted: Bin[Deleted] = Bin(_MAX_DELETED)
        self.forgotten: Bin[Before] = Bin(1)  # an earlier forgetting may be of the same pictures
        # Changes that come at once are judged one after the other, each against the result of the last.
        self.table_turn, self.seating_turn = threading.Lock(), threading.Lock()
        self.site = site
        self.token = secrets.token_urlsafe(16)  # new at each start, so last week's guests are shut out
        self._phone_seen = -math.inf
        self._stamp = time.time_ns()

    def shelf(self, name: str | None) -> Shelf:
        """Where the game or the photo with this id is kept."""
        return self.checks.shelf if is_check(name) else self._games

    def pairing_url(self, host: str) -> str:
        return f"{self.site.url(host)}?token={self.token}"

    def greet_phone(self) -> None:
        self._phone_seen = time.monotonic()

    def show(self, game_id: str | None) -> None:
        """Turn every screen to a game, or to the start."""
        self.evening.turn_all(game_id)
        self.big_screen.withdraw()
        self.announce()

    def turn(self, screen: Screen, game_id: str | None, new: bool = False) -> None:
        """Turn one screen to a game, which it may just have started, or to the start."""
        if is_check(game_id):
            return
        self.checks.end(screen)
        if new and game_id:
            self.evening.begin(screen, game_id)
        else:
            self.evening.turn(screen, game_id)
        self.big_screen.withdraw(sender=screen)
        self.announce()

    def last_setup(self, screen: Screen) -> Setup:
        """Whose rules carry over to this screen's next photo: the last game's, unless that was at another table."""
        others = self.evening.past_of(screen).others
        return (self.players.last_seating(lambda game_id: game_id not in others) or Seating()).setup

    def announce(self) -> None:
        """Tell the screens that something stored has changed."""
        self._stamp = max(self._stamp + 1, time.time_ns())

    def add_view(self, screen: Screen, game_id: str, file: IO[bytes], name: str) -> None:
        """The players may go on answering while it is read."""
        store, editor = self.shelf(game_id).store, self.shelf(game_id).editor
        game = store.game(game_id)
        table = editor.part_of(game)
        with self.readings.of(screen, game_id) as report:
            upload, part = self.scanner.view(file, name, table, report)
        with self.table_turn:
            now = store.game(game_id)
            editor.add(now, table if now.table is game.table else editor.part_of(now), upload, part)
        self.teacher.catch_up()
        self.announce()

    def delete(self, game_id: str, screen: Screen | None = None) -> None:
        self.teacher.catch_up()  # its lessons outlive it
        if deleted := self.store.delete(game_id):
            self.deleted.put(game_id, deleted)
            self.evening.note_deletion(game_id, screen)
        self.announce()

    def pulse(self, screen: Screen = NAMELESS) -> dict[str, Any]:
        stamp = self._stamp  # first, so that a change made meanwhile is fetched again
        outlook = self.evening.outlook(screen)
        if check_id := self.checks.of(screen):
            outlook = outlook._replace(game=check_id, sequel=None, replaces=None)
        return {
            "stamp": str(stamp),
            **outlook._asdict(),
            "reading": self.readings.concern(screen, outlook.game),
            "progress": self.readings.progress(screen),
            "verdict": self.big_screen.seen_from(screen),
            "box_trouble": self.teacher.trouble is not None,
            "phone": time.monotonic() - self._phone_seen < _PHONE_SILENCE,
        }

    def close(self) -> None:
        self.season.close()
        self.scanner.close()
        self.checks.close()
        self._database.close()


def room() -> Room:
    """The room of the app that is answering."""
    return cast(Room, current_app.extensions["room"])
