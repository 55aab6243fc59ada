"""Locks by key, so that work on one game or photo never waits for work on another."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Locks:
    """A lock for each key, which lasts for as long as it is held or waited for."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __getitem__(self, key: Hashable) -> threading.Semaphore:
        with self._lock:
            return self._locks.setdefault(key, threading.Semaphore())


class SharedCache(Generic[T]):
    """The last few values that were used. When several threads want the same one, one of them makes it."""

    def __init__(self, size: int) -> None:
        self._size, self._making, self._lock = size, Locks(), threading.Lock()
        self._values: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._making[key]:
            known = self._values.get(key)
            return self.put(key, make() if known is None else known)

    def clear(self) -> None:
        with self._lock:
            self._values = {}

    def put(self, key: Hashable, value: T) -> T:
        with self._lock:
            others = [(other, each) for other, each in self._values.items() if other != key]
            self._values = dict([*others, (key, value)][-self._size :])
        return value
