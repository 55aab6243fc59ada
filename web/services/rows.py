"""Photos of tiles that are laid out in rows to be taught. They wait in memory while the players check them."""

import hashlib
import threading
from dataclasses import dataclass

from moutons.vision.inference.reading import Reading
from moutons.vision.photo.pixels import Photo
from moutons.web.refusals import RefusalError
from moutons.web.services import pictures

_MOST_WAITING = 8


@dataclass(frozen=True)
class Rows:
    size: tuple[int, int]
    jpeg: bytes
    reading: Reading

    @property
    def id(self) -> str:
        """By content, so that a photo that is sent twice does not vouch for itself."""
        return hashlib.sha256(self.jpeg).hexdigest()[:16]

    @property
    def photo(self) -> Photo:
        return pictures.decode(self.jpeg, self.size)


class WaitingRows:
    """The last few."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._rows: dict[str, Rows] = {}

    def add(self, rows: Rows) -> None:
        with self._turn:
            self._rows.pop(rows.id, None)
            self._rows = dict([*self._rows.items(), (rows.id, rows)][-_MOST_WAITING:])

    def get(self, rows_id: str) -> Rows:
        rows = self._rows.get(rows_id)
        if rows is None:
            raise RefusalError("rows-gone")
        return rows
