"""Why a request is refused, and what to do about it. The page finds each text's translation in the catalogue."""

import sqlite3

from moutons.calibration.storage import DataFolderError, storage_fault
from moutons.vision.errors import PhotoError
from moutons.web.languages import translatable
from moutons.web.storage.errors import StoreError

MOST_UPLOAD_BYTES = 50 * 1024 * 1024
MOST_REQUEST_BYTES = MOST_UPLOAD_BYTES + 64 * 1024  # the photo, and the form around it

_REASONS = {
    "bad-request": (400, translatable("This request makes no sense to Moutons. Reload the page and try again.")),
    "no-photo": (400, translatable("No whole photo arrived. Send it again, in the form field “photo”.")),
    "last-tile": (400, translatable("The last tile cannot be removed. Retake the photo instead.")),
    "incomplete": (400, translatable("Name the character and count the fish first.")),
    "sample": (400, translatable("This is one of Moutons' own samples. Photograph the tiles of your box.")),
    "not-paired": (401, translatable("Scan the QR code on the computer's screen.")),
    "foreign": (403, translatable("Open Moutons at the address that it shows on the computer.")),
    "not-found": (404, translatable("This game is not here. It may have been deleted.")),
    "rows-gone": (404, translatable("Moutons no longer has this photo. Take it again.")),
    "lesson-gone": (404, translatable("This picture has been forgotten in the meantime.")),
    "conflict": (
        409,
        translatable("Someone else has just changed this game. Look at it again, then redo your change."),
    ),
    "no-undo": (409, translatable("There is nothing left to undo.")),
    "no-redo": (409, translatable("There is nothing left to redo.")),
    "no-rows": (422, translatable("No tiles were found. Lay them flat, and photograph them from above.")),
    "busy": (429, translatable("Too many photos are waiting to be read. Try again in a moment.")),
    "failed": (500, translatable("Something went wrong in Moutons. The details are in its window on the computer.")),
    "damaged": (409, translatable("This stored game is damaged. It was left as it is: take the photo again.")),
    "disk-full": (
        409,
        translatable("The computer's disk is full, so nothing was saved. Free some space and try again."),
    ),
    "read-only": (
        409,
        translatable("The data folder cannot be written to, so nothing was saved. Check its permissions."),
    ),
    "locked": (409, translatable("Another program is using the data folder. Close it and try again.")),
    "box-damaged": (
        409,
        translatable(
            "The file of taught tiles, box.sqlite3, is damaged. It was left as it is: "
            "put back a copy, or move it out of the data folder to start afresh."
        ),
    ),
    "box-newer": (
        409,
        translatable("Your tiles were taught to a newer Moutons. They were left as they are: update Moutons."),
    ),
}


class RefusalError(Exception):
    """`detail` is for programs and their authors: the page does not show it."""

    def __init__(self, code: str, detail: str = "") -> None:
        self.code, self.detail = code, detail
        self.status, text = _REASONS[code]
        super().__init__(text)

    def to_json(self) -> dict[str, str]:
        return {"error": self.code, "text": str(self)} | ({"detail": self.detail} if self.detail else {})


def refusal_for(error: Exception) -> RefusalError:
    """What to answer to an error, which is a bug unless the disk or a stored file is to blame."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, StoreError):
        return RefusalError(error.fault, str(error))
    if isinstance(error, DataFolderError):  # once the server is running, only the box raises it
        codes = {"damaged": "box-damaged", "newer": "box-newer", "busy": "locked"}
        return RefusalError(codes.get(error.fault, error.fault))
    fault = storage_fault(error) if isinstance(error, OSError | sqlite3.Error) else None
    return RefusalError("locked" if fault == "busy" else fault, str(error)) if fault else RefusalError("failed")


def too_many_bytes() -> PhotoError:
    return PhotoError("too-large", "too-many-bytes", "This file is over 50 MB. Send the photo as a JPEG.")
