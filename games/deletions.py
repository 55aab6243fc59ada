"""The trash: deleted games and changed names, which can be brought back for a time, or deleted for good."""

import time
from functools import partial
from pathlib import Path

from moutons.games.errors import GameError
from moutons.games.players import Players
from moutons.games.storage.backups.kept import KEPT_DAYS, Copy, copies_in
from moutons.games.storage.repository import Repository
from moutons.games.storage.reserve import Reserve
from moutons.games.storage.trash import GameTrash
from moutons.games.summary import timestamp_of


class Deletions:
    """Deleting for good gives the copies in the data folder that still hold the thing, or that may."""

    def __init__(self, folder: Path, repository: Repository, players: Players, reserve: Reserve) -> None:
        self._folder, self._database, self._players, self._reserve = folder, repository.database, players, reserve
        self.trash = GameTrash(repository)

    def erase_game(self, game_id: str) -> list[Copy]:
        with self._database.snapshot():  # so that nobody brings it back meanwhile
            if game_id not in (game.id for game, _ in self.trash.games()):
                raise GameError("gone-for-good")
            self._reserve.lend(partial(self.trash.erase, game_id))
        return self._holding(game_id)

    def erase_renaming(self, renaming_id: str) -> list[Copy]:
        renaming = self._players.renaming(renaming_id)
        self._reserve.lend(partial(self._players.renamings.erase, renaming))
        return self._holding(renaming.old, since=timestamp_of(renaming.at))

    def expire(self) -> None:
        self.trash.erase_stray_photos()
        oldest = time.time() - KEPT_DAYS * 86400
        for game, at in self.trash.games():
            if timestamp_of(at) < oldest:
                self.erase_game(game.id)
        for renaming in self._players.renamings.all():
            if timestamp_of(renaming.at) < oldest:
                self._players.renamings.erase(renaming)

    def _holding(self, word: str, since: float = float("inf")) -> list[Copy]:
        """The copies with this game or name. Those made `since` it was changed have it in their trash."""
        copies = [(copy, copy.contents()) for copy in copies_in(self._folder) if "box" not in copy.path.name]
        return [copy for copy, held in copies if not held or copy.made >= since or word in held.games + held.names]
