"""The photos that are being read, and which screens each concerns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from moutons.games.errors import GameError
from moutons.games.evening import NAMELESS
from moutons.games.storage.screens import Screen
from moutons.vision.merging.frames import Progress

# What a photo is for, if not for the game whose id is given.
FOR_ALL, NEW_GAME, PRIVATE = "all", "new", "private"


@dataclass(eq=False)
class _Reading:
    sender: Screen
    purpose: str
    progress: float | None = None  # of a video
    cancelled: bool = False

    def report(self, progress: float | None) -> None:
        if self.cancelled:
            raise GameError("cancelled")
        self.progress = progress


class Readings:
    def __init__(self) -> None:
        self._open: list[_Reading] = []

    @contextmanager
    def of(self, sender: Screen, purpose: str) -> Iterator[Progress]:
        """Notes a reading for as long as it lasts, and gives what its progress is reported to.

        One that is cancelled raises `GameError` at its next report, or at its end. A screen's next file cancels it too.
        """
        self.cancel(sender)
        self._open.append(reading := _Reading(sender, purpose))
        try:
            yield reading.report
            reading.report(None)
        finally:
            self._open.remove(reading)

    def cancel(self, sender: Screen) -> None:
        """Gives up what a screen has sent. Programs have no name, so theirs may be anyone's."""
        for reading in self._open.copy():
            reading.cancelled |= reading.sender == sender != NAMELESS

    def concern(self, screen: Screen, game_id: str | None) -> bool:
        """Whether one of them may change what this screen shows."""
        purposes = (FOR_ALL, game_id, NEW_GAME if screen.big else None)
        return any(each.sender == screen or each.purpose in purposes for each in self._open.copy())

    def progress(self, screen: Screen) -> float | None:
        own = (each.progress for each in self._open.copy() if each.sender == screen)
        return next((round(progress, 2) for progress in own if progress is not None), None)
