"""Deleted games. They keep their rows, out of sight, until they are brought back or erased."""

from moutons.games.errors import GameError
from moutons.games.storage.idempotency import drop_names, drop_replies
from moutons.games.storage.repository import SUMMARY_COLUMNS, Repository, decode_summary
from moutons.games.summary import Summary, dated

_DELETED = f"""
SELECT {SUMMARY_COLUMNS}, 0, at FROM deletions JOIN games ON id = deletions.game
LEFT JOIN steps ON steps.game = id AND number = cursor ORDER BY deletions.rowid DESC
"""


class GameTrash:
    def __init__(self, repository: Repository) -> None:
        self._repository, self._database = repository, repository.database

    def games(self) -> list[tuple[Summary, str]]:
        """The games that can be brought back, with when each was deleted, the last first."""
        return [(decode_summary(tuple(row)[:-1]), row["at"]) for row in self._database.read(_DELETED)]

    def delete(self, game_id: str) -> bool:
        """Puts a game in the trash. Says whether it was there to delete."""
        with self._database.transaction() as db:
            if not (found := self._repository.summaries(ids=[game_id])):
                return False
            if found[0].confirmed:
                raise GameError("confirmed")
            self._repository.note(game_id, "deletion")
            drop_replies(db, game_id)
            return bool(db.execute("INSERT INTO deletions VALUES (?, ?)", (game_id, dated())).rowcount)

    def restore(self, game_id: str) -> None:
        with self._database.transaction() as db:
            if not db.execute("DELETE FROM deletions WHERE game = ?", (game_id,)).rowcount:
                raise GameError("gone-for-good")
            self._repository.note(game_id, "return")

    def erase(self, game_id: str) -> None:
        """Deletes a game for good. Its photos go after it, one at a time, so that this needs next to no room."""
        with self._database.snapshot() as db:
            db.execute("PRAGMA foreign_keys = OFF")
            try:
                with self._database.transaction():
                    drop_names(db, [game_id])
                    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
                    for table in ("steps", "layers", "history", "confirmations", "deletions"):
                        db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
            finally:
                db.execute("PRAGMA foreign_keys = ON")
        self.erase_stray_photos()

    def erase_stray_photos(self) -> None:
        """Deletes the photos whose game is gone, which an erasure that was cut short may have left."""
        for (photo_id,) in self._database.read("SELECT id FROM photos WHERE game NOT IN (SELECT id FROM games)"):
            self._database.write("DELETE FROM photos WHERE id = ?", photo_id)
