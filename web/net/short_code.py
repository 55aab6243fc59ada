"""Six digits beside the QR code, for a phone that cannot scan it or has lost its cookie."""

import hashlib
import secrets
import threading
import unicodedata
from collections import Counter

DIGITS = 6
# Wrong tries, until Moutons is started again. A guesser's chance is 20 in a million, and the QR code always works.
_MAX_PER_DEVICE, _MAX_TOTAL = 5, 20


def short_code(token: str) -> str:
    """The token's six digits, as "123 456". They are a hash, so they do not give the token away."""
    digits = f"{int(hashlib.sha256(token.encode()).hexdigest(), 16) % 10**DIGITS:0{DIGITS}}"
    return f"{digits[:3]} {digits[3:]}"


class Tries:
    """Checks typed codes, and limits the wrong ones for each device and in all."""

    def __init__(self) -> None:
        self._wrong: Counter[str] = Counter()
        self._lock = threading.Lock()

    def are_left(self, device: str) -> bool:
        """Whether this device may still try."""
        return self._wrong[device] < _MAX_PER_DEVICE and self._wrong.total() < _MAX_TOTAL

    def admit(self, device: str, typed: str, token: str) -> bool:
        """Whether the code is right and tries are left. What is not six digits is a typo, and costs no try."""
        digits = _digits_of(typed)
        with self._lock:
            if len(digits) != DIGITS or not self.are_left(device):
                return False
            if secrets.compare_digest(digits, _digits_of(short_code(token))):
                return True
            self._wrong[device] += 1
        return False


def _digits_of(text: str) -> str:
    return "".join(str(unicodedata.decimal(letter)) for letter in text if letter.isdecimal())
