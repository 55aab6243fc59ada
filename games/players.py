"""The list of players. A player is a name in the stored games, so there is no second list to keep in step."""

import secrets
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from moutons.games.errors import GameError
from moutons.games.seating import Seating, folded
from moutons.games.storage.repository import Repository
from moutons.games.trash import Trash


class _Renaming(NamedTuple):
    old: str
    new: str
    seats: dict[str, list[str]]  # the colours that bore the name, by game


class Players:
    """The names in the stored games, and the commands that correct them."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._renamings: Trash[_Renaming] = Trash(1)  # an earlier one may be of the same seats
        self._corrections: deque[tuple[int, str, str]] = deque(maxlen=100)  # a revision, an old name and its new one

    def games(self, but: str | None = None) -> Counter[str]:
        """How many games each has been named in, those who played last first."""
        return Counter(name for seating in self._played(but).values() for name in seating.people.values())

    def last_seating(self, wanted: Callable[[str], bool]) -> Seating | None:
        """The seating of the newest game whose id is `wanted`."""
        return next((seating for game_id, seating in self._played().items() if wanted(game_id)), None)

    def spelt(self, seating: Seating, game_id: str, seen: int | None = None) -> dict[str, str]:
        """A seating's names as they were spelt in other games, so that a missing capital makes no second player.

        They take the corrections that were made since the revision at which a screen had `seen` them.
        """
        known, names = self.games(but=game_id), dict(seating.names)
        for revision, old, new in self._corrections.copy():
            if seen is not None and seen <= revision and old not in known:
                names = {colour: new if name == old else name for colour, name in names.items()}
        usual = {folded(name): name for name in reversed(known)}
        return {c: name if name in known else usual.get(folded(name), name) for c, name in names.items()}

    def rename(self, old: str, new: str, merging: bool) -> str:
        """Renames a player in every game; an empty name takes it out of them. Gives the id that `undo` takes."""
        with self._repository.database.transaction():
            seatings = self._repository.seatings()
            seats = {game_id: colours for game_id, each in seatings.items() if (colours := _bearing(each, old))}
            if not seats:
                raise GameError("player-gone")
            if new != old and new in self.games() and not merging:
                raise GameError("name-taken")
            if new != old and any({old, new} <= {*seatings[game_id].people.values()} for game_id in seats):
                raise GameError("played-together")
            self._repository.save_names({game: _named(seatings[game], colours, new) for game, colours in seats.items()})
            self._corrections.append((self._repository.database.revision, old, new))
        self._renamings.put(renaming_id := secrets.token_hex(8), _Renaming(old, new, seats))
        return renaming_id

    def undo(self, renaming_id: str) -> None:
        """Undoes a renaming, which parts two players who were merged. A seat that has been named anew is left so."""
        self._renamings.restore(renaming_id, self._put_back)

    def _put_back(self, renaming: _Renaming) -> None:
        with self._repository.database.transaction():
            for game_id, seating in self._repository.seatings().items():
                if colours := [c for c in renaming.seats.get(game_id, ()) if seating.names.get(c, "") == renaming.new]:
                    self._repository.save_names({game_id: _named(seating, colours, renaming.old)})

    def _played(self, but: str | None = None) -> dict[str, Seating]:
        seatings = self._repository.seatings().items()
        return {game_id: seating for game_id, seating in seatings if seating.confirmed and game_id != but}


def _bearing(seating: Seating, name: str) -> list[str]:
    return [colour for colour, each in seating.names.items() if each == name]


def _named(seating: Seating, colours: list[str], name: str) -> Seating:
    return replace(seating, names={**seating.names, **dict.fromkeys(colours, name)})
