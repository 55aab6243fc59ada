"""What lets a new phone in: the QR code's token, and six digits for a phone that cannot scan it."""

import secrets
import threading
import unicodedata
from collections import Counter

_DIGITS = 6
# Wrong tries, until the code changes. A guesser's chance is 20 in a million, and the QR code always works.
_MAX_PER_DEVICE, _MAX_TOTAL = 5, 20


class PairingCode:
    """A random token and digits. It limits the wrong digits that are typed, for each device and in all."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(16)
        self.digits = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS + 1}_}".replace("_", " ")
        self._wrong: Counter[str] = Counter()
        self._lock = threading.Lock()

    def is_token(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(), self.token.encode())

    def may_try(self, device: str) -> bool:
        return self._wrong[device] < _MAX_PER_DEVICE and self._wrong.total() < _MAX_TOTAL

    def has_refused(self) -> bool:
        """Whether some device has run out of tries."""
        return not all(map(self.may_try, list(self._wrong)))

    def try_digits(self, device: str, typed: str) -> bool:
        """Whether the digits are right and tries are left. What is not six digits is a typo, and costs no try."""
        digits = _digits_of(typed)
        with self._lock:
            if len(digits) != _DIGITS or not self.may_try(device):
                return False
            if secrets.compare_digest(digits, _digits_of(self.digits)):
                return True
            self._wrong[device] += 1
        return False


def _digits_of(text: str) -> str:
    return "".join(str(unicodedata.decimal(letter)) for letter in text if letter.isdecimal())
