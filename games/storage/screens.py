"""Which game each screen is on, and who started each of the last games."""

from datetime import datetime, timezone
from typing import NamedTuple

from moutons.games.storage.database import Database

_STARTS = """
SELECT id, screen, after, sample FROM games LEFT JOIN starts ON starts.game = id
LEFT JOIN steps ON steps.game = id AND number = cursor WHERE created > ? ORDER BY created, games.rowid
"""


class Screen(NamedTuple):
    """A browser, however many tabs it has."""

    id: str
    big: bool  # a computer's, and not a phone's


class Position(NamedTuple):
    """Where a screen is."""

    screen: Screen
    game: str | None  # None at the start. It may have been deleted, and may yet be brought back.
    last: str | None  # the last game that it was on
    seen: float  # in seconds since 1970, to within a few minutes


class Start(NamedTuple):
    """How a game was started."""

    game: str
    screen: str | None  # None for a program
    after: str | None  # the game that this screen had last been on
    sample: bool = False


class Screens:
    def __init__(self, database: Database) -> None:
        self.database = database

    def positions(self, since: float) -> dict[str, Position]:
        rows = self.database.read("SELECT * FROM screens WHERE seen > ?", since)
        return {id_: Position(Screen(id_, bool(big)), *rest) for id_, big, *rest in rows}

    def game_of(self, screen: Screen) -> str | None:
        """The game that a screen was left on, however long ago, unless it is deleted."""
        query = "SELECT game FROM screens JOIN games ON games.id = game WHERE screens.id = ?"
        return next((game for (game,) in self.database.read(query, screen.id)), None)

    def holds(self, game_id: str | None) -> bool:
        return bool(self.database.read("SELECT 1 FROM games WHERE id = ?", game_id))

    def put(self, *positions: Position) -> None:
        with self.database.transaction() as db:
            db.executemany("REPLACE INTO screens VALUES (?, ?, ?, ?, ?)", [(*p.screen, *p[1:]) for p in positions])

    def starts(self, since: float) -> list[Start]:
        """The start of every game that has been made since then, the oldest first."""
        moment = datetime.fromtimestamp(since, timezone.utc).isoformat(timespec="seconds")
        return [Start(*row) for row in self.database.read(_STARTS, moment)]

    def note(self, start: Start, now: float) -> None:
        self.database.write("REPLACE INTO starts VALUES (?, ?, ?, ?)", start.game, start.screen, start.after, now)

    def forget(self, before: float, but: Screen) -> None:
        self.database.write("DELETE FROM screens WHERE seen < ? AND id != ?", before, but.id)
        self.database.write("DELETE FROM starts WHERE at < ?", before)
