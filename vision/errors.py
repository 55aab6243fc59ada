"""Why a photo could not be scored."""

from typing import Literal

from moutons.scorer.words import gettext, template

Code = Literal["no-tiles", "unreadable", "too-large"]


class PhotoError(Exception):
    """A photo that cannot be scored. `code` is the JSON's error, `cause` a finer name, and `text` what to do."""

    def __init__(self, code: Code, cause: str, text: str) -> None:
        super().__init__(text)
        self.code, self.cause, self.text = code, cause, text

    def to_json(self) -> dict[str, str]:
        return {"error": self.code, "cause": self.cause, "text": str(self)}


def bad_corners(size: tuple[int, int]) -> PhotoError:
    text = template(
        "Those are not the corners of a tile. [Give four points around one, within {size} pixels|Move the handles]."
    )
    return PhotoError("unreadable", "bad-corners", gettext(text, size="x".join(map(str, size))))
