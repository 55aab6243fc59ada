"""The paired phones. Each has a file, named by the hash of its secret, and dated by its last visit."""

import hashlib
import os
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import time
from typing import Literal

import msgspec

KEPT_DAYS = 180  # since the last visit
_MAX_PHONES = 200  # a program that keeps no cookie is a new phone each time
_STAMP_EVERY = 600  # seconds; a phone polls several times in each
_KINDS = ("iPhone", "iPad", "Android", "Chromebook", "Mac", "Windows", "Linux")  # each browser also names later ones


class _Record(msgspec.Struct):
    format: Literal[1]
    kind: str
    paired: float


@dataclass
class Phone:
    """A paired browser or program. Times are in seconds since 1970."""

    id: str
    kind: str  # empty if unknown
    paired: float
    seen: float


class Phones:
    """Removing a phone needs no room on the disk. One that cannot be stored stays paired until Moutons stops."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.RLock()
        self._phones: dict[str, Phone] = {}
        for file in folder.glob("*.json"):
            with suppress(OSError, msgspec.DecodeError):
                record = msgspec.json.decode(file.read_bytes(), type=_Record)
                self._phones[file.stem] = Phone(file.stem, record.kind, record.paired, file.stat().st_mtime)
        self._forget_old()

    def pair(self, user_agent: str) -> str:
        """Adds a phone, and gives its secret."""
        secret, now = secrets.token_urlsafe(24), time()
        kind = next((each for each in _KINDS if each in user_agent.replace("CrOS", "Chromebook")), "")
        with self._lock:
            phone = self._phones[_id_of(secret)] = Phone(_id_of(secret), kind, now, now)
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                self._file(phone.id).write_bytes(msgspec.json.encode(_Record(1, kind, now)))
            self._forget_old()
        return secret

    def visit(self, secret: str) -> bool:
        """Whether a secret is a paired phone's. If so, its visit is noted."""
        phone, now = self._phones.get(_id_of(secret)), time()
        if phone is None or _is_old(phone):
            return False
        if now // _STAMP_EVERY != phone.seen // _STAMP_EVERY:
            with suppress(OSError):
                os.utime(self._file(phone.id), (now, now))
        phone.seen = now
        return True

    def all(self) -> list[Phone]:
        """The phones, the latest to be paired first."""
        with self._lock:
            self._forget_old()
            return sorted(self._phones.values(), key=lambda phone: -phone.paired)

    def remove(self, phone_id: str | None = None) -> None:
        """Removes one phone, or all. Raises `OSError` if one would be back at the next start."""
        with self._lock:
            for each in [each for each in self._phones if phone_id in (None, each)]:
                self._file(each).unlink(missing_ok=True)
                del self._phones[each]

    def _forget_old(self) -> None:
        for rank, phone in enumerate(sorted(self._phones.values(), key=lambda phone: -phone.seen)):
            if rank >= _MAX_PHONES or _is_old(phone):
                with suppress(OSError):
                    self.remove(phone.id)

    def _file(self, phone_id: str) -> Path:
        return self._folder / f"{phone_id}.json"


def _id_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _is_old(phone: Phone) -> bool:
    return time() - phone.seen > KEPT_DAYS * 24 * 3600
