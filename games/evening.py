"""Several tables in one evening. A phone stays with its own game, and a big screen is brought to each new one."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from time import time
from typing import NamedTuple

from moutons.games.storage.screens import Position, Screen, Screens, Start

NAMELESS = Screen("all", big=True)  # whatever sends no cookie. Its game is the one that a new screen may start on.
EVENING = 8 * 3600  # seconds back from now, and not a date, since evenings pass midnight
_STILL_HERE = 600  # seconds between two notes that a screen is open
_MAX_TABLES = 12


class Overview(NamedTuple):
    """The evening from one screen."""

    game: str | None
    tables: list[str]  # tonight's games, but for those whose players have gone on to another
    own: list[str]  # those of them that this screen started, or was last on
    sequel: str | None  # the game that another screen from its table has started since
    replaces: list[str] | None  # if another screen started its game: the games of that table which may be on show


class Past(NamedTuple):
    """Tonight's games, from one table."""

    own: set[str]
    others: set[str]


class _Tonight:
    """Tonight's games and screens at one moment."""

    def __init__(self, starts: list[Start], positions: dict[str, Position]) -> None:
        self.starts, self.positions = {start.game: start for start in starts}, positions
        self.by_screen: dict[str | None, list[Start]] = defaultdict(list)
        self._earlier: dict[Start, set[str]] = {}
        for start in starts:
            self.by_screen[start.screen].append(start)
        occupied = {each.game for each in positions.values() if not each.screen.big}
        over = {game for screen, own in self.by_screen.items() if screen for game in self.earlier(own[-1])}
        over |= {each.game for each in starts[:-1] if each.screen and each.sample}
        self.tables = [game for game in self.starts if game in occupied or game not in over][-_MAX_TABLES:]

    def earlier(self, start: Start) -> set[str]:
        """The earlier games of the same table, for a game that has been started or is about to be."""
        if start not in self._earlier:
            own = self.by_screen.get(start.screen, [])
            before = own[: own.index(start)] if start.game in self.starts else own
            games = {game for each in (*before, start) for game in (each.game, each.after) if game}
            self._earlier[start] = games - {start.game}
        return self._earlier[start]

    def by_another(self, game_id: str | None, screen: Screen) -> Start | None:
        """A game's start, if another screen made it."""
        start = self.starts.get(game_id or "")
        return start if start and start.screen not in (None, screen.id) else None


class Evening:
    """Which game each screen is on."""

    def __init__(self, screens: Screens) -> None:
        self._screens, self._database = screens, screens.database
        self._deleters: dict[str | None, Screen | None] = {}  # by game
        self._cached: tuple[object, _Tonight] | None = None

    def overview(self, screen: Screen) -> Overview:
        with self._database.snapshot():
            position = self._position(screen)
            tonight, exists = self._tonight(), self._screens.holds(position.game)
        taken_away = self._deleters.get(position.game) not in (None, screen)
        game, tables = position.game if exists or taken_away else None, tonight.tables
        own = [each for each in tables if tonight.starts[each].screen == screen.id or each == position.last]
        others = [start for each in tables if (start := tonight.by_another(each, screen))]
        sequel = next((each.game for each in reversed(others) if game in tonight.earlier(each)), None)
        start = tonight.by_another(game, screen)
        return Overview(game, tables, own, sequel, start and sorted(tonight.earlier(start) & {*tables, start.after}))

    def past_of(self, screen: Screen, game_id: str | None = None) -> Past:
        """Tonight's games from the table that started a game, or else from the one where this screen is about to."""
        with self._database.snapshot():
            coming, tonight = self._start_by(screen, ""), self._tonight()
        start = tonight.starts.get(game_id or "")
        own = (tonight.earlier(start if start and start.screen else coming) & tonight.starts.keys()) - {game_id}
        return Past(own, {game for game, each in tonight.starts.items() if each.screen} - own)

    def begin(self, screen: Screen, game_id: str) -> None:
        """Turns a screen and the big ones to a game that it has started. Their page holds back if it is in use."""
        with self._database.transaction():
            self._screens.forget(before=time() - 2 * EVENING, but=NAMELESS)
            self._screens.note(self._start_by(screen, game_id), time())
            self._move([screen, *(each.screen for each in self._positions() if each.screen.big), NAMELESS], game_id)

    def turn(self, screen: Screen, game_id: str | None) -> None:
        """Turns a screen to a game, or to the start. While there is one table, its big screens go along to a game."""
        with self._database.transaction():
            last = self._position(screen).last
            alone = game_id and not screen.big and not self._tonight().tables[1:]
            along = [
                each.screen for each in self._positions() if alone and each.screen.big and each.game in (last, None)
            ]
            self._move([screen, *along, *([NAMELESS] if screen.big or alone else [])], game_id)

    def turn_all(self, game_id: str | None) -> None:
        with self._database.transaction():
            self._move([*(each.screen for each in self._positions()), NAMELESS], game_id)

    def note_deletion(self, game_id: str, screen: Screen | None) -> None:
        """Keeps a game that one screen has deleted on the others, which say so and offer to bring it back."""
        self._deleters[game_id] = screen

    def _start_by(self, screen: Screen, game_id: str) -> Start:
        """The start of a game by a screen. One that has a table of its own was only looking at any other."""
        last, tonight = self._position(screen).last, self._tonight()
        own, visited = {each.game for each in tonight.by_screen.get(screen.id, ())}, tonight.by_another(last, screen)
        return Start(game_id, screen.id, None if own and visited and own.isdisjoint(tonight.earlier(visited)) else last)

    def _move(self, screens: Iterable[Screen], game_id: str | None) -> None:
        """Turns screens to a game. That is no sign of life: other people's games must not keep a phone here."""
        positions = [self._position(screen, present=False) for screen in screens]
        self._screens.put(*(each._replace(game=game_id, last=game_id or each.last) for each in positions))

    def _position(self, screen: Screen, present: bool = True) -> Position:
        """Where a screen is. A new one is given a place, and one that is `present` is noted as such now and then."""
        now = time()
        if screen == NAMELESS:
            shown = self._screens.game_of(NAMELESS)
            return Position(screen, shown, shown, now)
        known = self._tonight().positions.get(screen.id)
        if known and known.screen == screen and (not present or now - known.seen < _STILL_HERE):
            return known
        game = known.game if known else self._first_game(screen)
        position = Position(screen, game, known.last if known else game, now)
        # A full disk must not stop the screens from looking.
        with suppress(sqlite3.OperationalError), self._database.transaction(quiet=True):
            self._screens.put(position)
        return position

    def _first_game(self, screen: Screen) -> str | None:
        """The game for a new screen. A phone may be another table's, so it is only put on one that a program sent."""
        start = self._tonight().starts.get(self._screens.game_of(NAMELESS) or "")
        return start.game if start and (screen.big or not start.screen) else None

    def _positions(self) -> list[Position]:
        return list(self._tonight().positions.values())

    def _tonight(self) -> _Tonight:
        """Reads the evening again after any write, and once a minute, since games grow old. Every poll needs it."""
        with self._database.snapshot():
            key, since = (self._database.writes, time() // 60), time() - EVENING
            if self._cached is None or self._cached[0] != key:
                positions = {id_: each for id_, each in self._screens.positions(since).items() if id_ != NAMELESS.id}
                self._cached = key, _Tonight(self._screens.starts(since, time() + EVENING), positions)
            return self._cached[1]
