"""Which game each screen is on, and who started each of the last games."""

from datetime import datetime, timezone
from typing import NamedTuple

from moutons.games.storage.database import Database
from moutons.games.summary import dated

_STARTS = """
SELECT id, screen, after, sample FROM kept_games LEFT JOIN starts ON starts.game = id
LEFT JOIN steps ON steps.game = id AND number = cursor WHERE created BETWEEN ? AND ? ORDER BY created, rank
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
        query = "SELECT game FROM screens JOIN kept_games ON kept_games.id = game WHERE screens.id = ?"
        return next((game for (game,) in self.database.read(query, screen.id)), None)

    def holds(self, game_id: str | None) -> bool:
        return bool(self.database.read("SELECT 1 FROM kept_games WHERE id = ?", game_id))

    def put(self, *positions: Position) -> None:
        with self.database.transaction() as db:
            db.executemany("REPLACE INTO screens VALUES (?, ?, ?, ?, ?)", [(*p.screen, *p[1:]) for p in positions])

    def starts(self, since: float, until: float) -> list[Start]:
        """The start of every game that is dated between these, the oldest first."""
        span = (dated(datetime.fromtimestamp(each, timezone.utc)) for each in (since, until))
        return [Start(*row) for row in self.database.read(_STARTS, *span)]

    def note(self, start: Start, now: float) -> None:
        self.database.write("REPLACE INTO starts VALUES (?, ?, ?, ?)", start.game, start.screen, start.after, now)

    def forget(self, before: float, but: Screen) -> None:
        self.database.write("DELETE FROM screens WHERE seen < ? AND id != ?", before, but.id)
        self.database.write("DELETE FROM starts WHERE at < ?", before)
