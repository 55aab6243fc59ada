"""What the routes work on: the open data folder, and how phones reach it."""

import math
import secrets
import time
from pathlib import Path
from typing import Any, cast

from flask import current_app

from moutons.games.evening import NAMELESS
from moutons.games.folder import DataFolder
from moutons.games.storage.screens import Screen
from moutons.web.net.addresses import Site

_PHONE_SILENCE = 120  # seconds; a phone says nothing while its camera is open


class AppContext(DataFolder):
    """A data folder that is being served. Raises `DataFolderError`."""

    def __init__(self, data_dir: Path, site: Site) -> None:
        super().__init__(data_dir)
        self.site = site
        self.token = secrets.token_urlsafe(16)  # new at each start, so last week's guests are shut out
        self._phone_seen = -math.inf

    def pairing_url(self, host: str) -> str:
        return f"{self.site.url(host)}?token={self.token}"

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
