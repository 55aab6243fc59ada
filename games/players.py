"""The list of players. A player is a name in the stored games, so there is no second list to keep in step."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from moutons.games.errors import GameError
from moutons.games.seating import Seating, folded
from moutons.games.storage.renamings import Renaming, Renamings, Seat
from moutons.games.storage.repository import Repository


class Players:
    """The names in the stored games, and the commands that correct them."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.renamings = Renamings(repository.database)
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

    def rename(self, old: str, new: str, merging: bool, even_confirmed: bool = False) -> str:
        """Renames a player in every game; an empty name takes it out of them. Gives the id that `undo` takes."""
        with self._repository.database.transaction():
            seats, seatings = self.renamings.seats_of(old), self._repository.seatings().values()
            if not any(old in seating.names.values() for seating in seatings):
                raise GameError("player-gone")
            if new != old and new in self.games() and not merging:
                raise GameError("name-taken")
            if new != old and any({old, new} <= {*seating.people.values()} for seating in seatings):
                raise GameError("played-together")
            with self._renaming(seats, even_confirmed):
                renaming_id = self.renamings.add(old, new, seats)
            self._corrections.append((self._repository.database.revision, old, new))
        return renaming_id

    def undo(self, renaming_id: str, even_confirmed: bool) -> None:
        """Undoes a renaming, which parts two players who were merged. A seat that has been named anew is left so."""
        with self._repository.database.transaction():
            renaming = self.renaming(renaming_id)
            later = takewhile(lambda each: each != renaming, self.renamings.all())
            if any(each.old == renaming.new for each in later):
                raise GameError("renamed-since")
            with self._renaming(seats := self.renamings.undoable(renaming), even_confirmed):
                self.renamings.undo(renaming, seats)

    def renaming(self, renaming_id: str) -> Renaming:
        for renaming in self.renamings.all():
            if renaming.id == renaming_id:
                return renaming
        raise GameError("gone-for-good")

    @contextmanager
    def _renaming(self, seats: list[Seat], even_confirmed: bool) -> Iterator[None]:
        ids = {seat.row for seat in seats}
        games = [game for game in self._repository.summaries() if game.id in ids]
        if not even_confirmed and any(game.confirmed for game in games):
            raise GameError("confirmed-player")
        yield
        for game in games:
            self._repository.note(game.id, "renaming")

    def _played(self, but: str | None = None) -> dict[str, Seating]:
        seatings = self._repository.seatings().items()
        return {game_id: seating for game_id, seating in seatings if seating.confirmed and game_id != but}
