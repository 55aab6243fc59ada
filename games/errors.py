"""Why a command was refused."""

from collections.abc import Iterator
from contextlib import contextmanager


class GameError(Exception):
    """A command was refused, and changed nothing.

    `code` names why. `detail` is for programmers, and `text` is for players, where the code alone does not say enough.
    """

    def __init__(self, code: str, detail: str = "", text: str | None = None) -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.text = code, detail, text


class BackupError(GameError):
    """A backup cannot be written or read, and nothing was changed. Its message says why."""

    def __init__(self, text: str) -> None:
        super().__init__("backup", text=text)
        self.args = (text,)


@contextmanager
def decoding() -> Iterator[None]:
    """Reports stored data that cannot be decoded as a damaged game."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise GameError("damaged", str(error)) from error
