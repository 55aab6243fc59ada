"""What was last deleted or forgotten, so that it can be brought back. It is off the disk, and only kept in memory."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from moutons.web.refusals import RefusalError

T = TypeVar("T")


class Bin(Generic[T]):
    def __init__(self, room_for: int) -> None:
        self._room_for, self._turn = room_for, threading.Lock()
        self._held: dict[str, T] = {}

    def put(self, name: str, thing: T) -> None:
        with self._turn:
            self._held = dict([*self._held.items(), (name, thing)][-self._room_for :])

    def last(self) -> str | None:
        with self._turn:
            return next(reversed(self._held), None)

    def bring_back(self, name: str, restore: Callable[[T], None]) -> None:
        """If `restore` fails, the thing stays in the bin. Raises `RefusalError`."""
        with self._turn:
            if name not in self._held:
                raise RefusalError("gone-for-good")
            restore(self._held[name])
            del self._held[name]
