"""What the routes work on: the open data folder, and how phones reach it."""

import math
import secrets
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from flask import current_app

from moutons.games.evening import NAMELESS
from moutons.games.folder import DataFolder
from moutons.games.storage.screens import Screen
from moutons.web.autostart import Autostart
from moutons.web.net.addresses import Site
from moutons.web.net.code import PairingCode
from moutons.web.net.naming import LocalName
from moutons.web.net.phones import Phones

_PHONE_SILENCE = 120  # seconds; a phone says nothing while its camera is open


class AppContext(DataFolder):
    """A data folder that is being served. Raises `DataFolderError`."""

    def __init__(self, data_dir: Path, site: Site, options: Sequence[str] = ()) -> None:
        """`options` are those of `moutons serve` that give this site."""
        super().__init__(data_dir)
        self.site, self.name = site, LocalName(data_dir / "name.txt")
        self.code, self.phones = PairingCode(), Phones(data_dir / "phones")
        self.icon_key = secrets.token_urlsafe(8)  # a phone may fetch the icon without its cookie
        self.autostart, self.stopped = Autostart(data_dir, options), threading.Event()
        self._phone_seen = -math.inf

    def pairing_url(self, host: str) -> str:
        return f"{self.site.url(host)}?token={self.code.token}"

    def remove_phones(self, phone_id: str | None = None) -> None:
        """Removes one phone, or all. The code changes, or its history would let it back in."""
        self.code, self._phone_seen = PairingCode(), -math.inf
        self.phones.remove(phone_id)

    def note_phone(self) -> None:
        self._phone_seen = time.monotonic()

    def poll(self, screen: Screen = NAMELESS) -> dict[str, Any]:
        """What a screen asks for a few times a second, so that none holds on to a thread."""
        phone = time.monotonic() - self._phone_seen < _PHONE_SILENCE
        return self.tables.poll(screen) | {
            "box_trouble": self.teacher.trouble is not None,
            "phone": phone,
            "incident": self.backups.incident is not None,
        }


def context() -> AppContext:
    """The context of the app that is answering."""
    return cast(AppContext, current_app.extensions["context"])
