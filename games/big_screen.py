"""The verdict that a phone has sent to the computer's screen. It is only kept in memory, and not for long."""

import math
import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

from moutons.games.errors import GameError
from moutons.games.storage.screens import Screen
from moutons.scorer.board.board import Cell

SHOWN_FOR = 120  # seconds
_SILENCE = 6  # seconds without a word from a big screen, after which it is taken to be closed


@dataclass
class _Sent:
    sender: Screen
    place: dict[str, Any]
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    at: float = field(default_factory=time.monotonic)
    fetched: threading.Event = field(default_factory=threading.Event)


class BigScreen:
    """The one verdict that is on show."""

    def __init__(self) -> None:
        self._sent: _Sent | None = None
        self._watched = -math.inf

    def watch(self) -> None:
        """Notes that a big screen is in view, and about to be told what to show."""
        self._watched = time.monotonic()
        if sent := self._sent:
            sent.fetched.set()

    def send(self, sender: Screen, game_id: str, cell: Cell, side: str) -> None:
        """Puts a verdict on show. It waits for a big screen to fetch it, so that the phone never says so wrongly."""
        if time.monotonic() - self._watched < _SILENCE:
            self._sent = sent = _Sent(sender, {"game": game_id, "id": cell, "side": side})
            if sent.fetched.wait(_SILENCE) or self._sent is not sent:
                return
            self.withdraw(sent.name)
        raise GameError("no-big-screen")

    def withdraw(self, name: str | None = None, sender: Screen | None = None) -> None:
        """Takes the verdict off, perhaps only if it has this name or sender."""
        if (sent := self._sent) and name in (None, sent.name) and sender in (None, sent.sender):
            self._sent = None

    def seen_from(self, screen: Screen) -> dict[str, Any] | None:
        sent = self._sent
        if sent is None or time.monotonic() - sent.at > SHOWN_FOR:
            return None
        return (
            {"name": sent.name, **sent.place}
            if screen.big or (screen == sent.sender and sent.fetched.is_set())
            else None
        )
