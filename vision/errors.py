"""Why a photo could not be scored."""

from typing import Literal

Code = Literal["no-tiles", "unreadable", "too-large"]


class PhotoError(Exception):
    """`code` is the error of the JSON output, `cause` a finer name to translate by, and the message what to do."""

    def __init__(self, code: Code, cause: str, text: str) -> None:
        super().__init__(text)
        self.code = code
        self.cause = cause

    def to_json(self) -> dict[str, str]:
        return {"error": self.code, "cause": self.cause, "text": str(self)}
