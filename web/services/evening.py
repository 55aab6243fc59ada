"""Several tables in one evening. A phone stays with its own game, and a big screen is brought to each new one."""

import sqlite3
import threading
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from time import time
from typing import NamedTuple

from moutons.web.storage.screens import Screen, Screens, Seat, Start
from moutons.web.storage.store import Store

NAMELESS = Screen("all", big=True)  # whatever sends no cookie. Its game is the one that a new screen may start on.
EVENING = 8 * 3600  # seconds back from now, and not a date, since evenings pass midnight
_STILL_HERE = 600  # seconds between two notes that a screen is open
_MAX_TABLES = 12


class Outlook(NamedTuple):
    """The evening from one screen."""

    game: str | None
    tables: list[str]  # tonight's games, but for those whose players have gone on to another
    own: list[str]  # those of them that this screen started, or was last on
    sequel: str | None  # the game that another screen from its table has started since
    replaces: list[str] | None  # if another screen started its game: the earlier games of that table


class Past(NamedTuple):
    """Tonight's games, from one table."""

    own: set[str]
    others: set[str]


class Evening:
    def __init__(self, store: Store, screens: Screens) -> None:
        self._store, self._screens, self._turn = store, screens, threading.RLock()
        self._taken_away: set[str | None] = set()

    def outlook(self, screen: Screen) -> Outlook:
        with self._turn:
            seat, starts, tables = self._seat_of(screen), self._starts(), self._tables()
        game = seat.game if seat.game in self._taken_away or self._store.holds(seat.game) else None
        own = [each.game for each in starts if each.screen == screen.id or each.game == seat.last]
        others = [each for each in starts if each.screen not in (None, screen.id)]
        start = next((each for each in others if each.game == game), None)
        sequels = (each.game for each in reversed(others) if each.game in tables and game in _before(each, starts))
        return Outlook(
            game=game,
            tables=tables,
            own=[each for each in own if each in tables],
            sequel=next(sequels, None),
            replaces=None if start is None else _before(start, starts),
        )

    def past_of(self, screen: Screen, game_id: str | None = None) -> Past:
        """For the table that started a game, or else for the one at which this screen is about to."""
        with self._turn:
            starts, coming = self._starts(), self._start_by(screen, "")
        start = next((each for each in starts if each.game == game_id and each.screen), coming)
        own = {each.game for each in starts}.intersection(_before(start, [*starts, coming])) - {game_id}
        return Past(own, {each.game for each in starts if each.screen} - own)

    def begin(self, screen: Screen, game_id: str) -> None:
        """The page on a big screen holds back if someone is using it."""
        with self._turn:
            self._screens.forget(before=time() - 2 * EVENING)
            self._screens.note(self._start_by(screen, game_id), time())
            self._move([screen, *(seat.screen for seat in self._seats() if seat.screen.big), NAMELESS], game_id)

    def turn(self, screen: Screen, game_id: str | None) -> None:
        """While there is only one table, the big screens that show its game go along to a past one."""
        with self._turn:
            last = self._seat_of(screen).last
            alone = game_id and not screen.big and not self._tables()[1:]
            along = [seat.screen for seat in self._seats() if alone and seat.screen.big and seat.game in (last, None)]
            self._move([screen, *along, *([NAMELESS] if screen.big or alone else [])], game_id)

    def turn_all(self, game_id: str | None) -> None:
        with self._turn:
            self._move([*(seat.screen for seat in self._seats()), NAMELESS], game_id)

    def note_deletion(self, game_id: str, screen: Screen | None) -> None:
        """A game that is deleted from another table stays on its own screens, which offer to bring it back."""
        with self._turn:
            self._taken_away.discard(game_id)
            if screen and self._seat_of(screen).last != game_id:
                self._taken_away.add(game_id)

    def _start_by(self, screen: Screen, game_id: str) -> Start:
        """A screen that has a table of its own was only looking at any other."""
        starts, last = self._starts(), self._seat_of(screen).last
        own = {each.game for each in starts if each.screen == screen.id}
        visited = next((each for each in starts if each.game == last and each.screen not in (None, screen.id)), None)
        if own and visited and own.isdisjoint(_before(visited, starts)):
            last = None
        return Start(game_id, screen.id, last)

    def _move(self, screens: Iterable[Screen], game_id: str | None) -> None:
        """It is no sign of life: a phone that has gone home must not be kept here by other people's games."""
        seats = [self._seat_of(screen, present=False) for screen in screens]
        moved = [seat._replace(game=game_id, last=game_id or seat.last) for seat in seats]
        self._screens.seat(*(seat for seat in moved if seat.screen != NAMELESS))
        if any(seat.screen == NAMELESS for seat in seats):
            self._store.show(game_id)

    def _seat_of(self, screen: Screen, present: bool = True) -> Seat:
        now = time()
        if screen == NAMELESS:
            return Seat(screen, self._store.shown(), self._store.shown(), now)
        seat = self._screens.seats(now - EVENING).get(screen.id)
        if seat and seat.screen == screen and (not present or now - seat.seen < _STILL_HERE):
            return seat
        game = seat.game if seat else self._first_game(screen)
        seat = Seat(screen, game, seat.last if seat else game, now)
        with suppress(sqlite3.OperationalError):  # a full disk must not stop the screens from looking
            self._screens.seat(seat)
        return seat

    def _first_game(self, screen: Screen) -> str | None:
        """A new phone may be another table's, so it is only put on a game that a program sent."""
        shown = self._store.shown()
        return next(
            (each.game for each in self._starts() if each.game == shown and (screen.big or not each.screen)), None
        )

    def _tables(self) -> list[str]:
        starts = self._starts()
        occupied = {seat.game for seat in self._seats() if not seat.screen.big}
        over = {game for start in starts if start.screen for game in _before(start, starts)} - occupied
        trials = (each.game for each in starts[:-1] if each.screen and each.game not in over | occupied)
        over |= {game for game in trials if self._store.is_sample(game)}
        return [each.game for each in starts if each.game not in over][-_MAX_TABLES:]

    def _seats(self) -> Collection[Seat]:
        return self._screens.seats(time() - EVENING).values()

    def _starts(self) -> list[Start]:
        return self._screens.starts(time() - EVENING)


def _before(start: Start, starts: Sequence[Start]) -> list[str]:
    """The earlier games of the same table."""
    own = [each for each in starts[: starts.index(start) + 1] if each.screen == start.screen]
    return sorted({game for each in own for game in (each.game, each.after) if game} - {start.game})
