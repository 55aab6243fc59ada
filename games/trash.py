"""What the box last forgot, so that it can be undone. It is only kept in memory."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from moutons.games.errors import GameError

T = TypeVar("T")


class Trash(Generic[T]):
    """The last few things that were put in it, by name."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._held: dict[str, T] = {}

    def put(self, name: str, thing: T) -> None:
        with self._lock:
            self._held = dict([*self._held.items(), (name, thing)][-self._size :])

    def last(self) -> str | None:
        with self._lock:
            return next(reversed(self._held), None)

    def restore(self, name: str, write: Callable[[T], None]) -> None:
        """Takes a thing out, and hands it to `write`. If that fails, it goes back."""
        with self._lock:
            if name not in self._held:
                raise GameError("gone-for-good")
            thing = self._held.pop(name)
        try:
            write(thing)
        except Exception:
            self.put(name, thing)
            raise
