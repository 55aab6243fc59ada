"""Why a request is refused, and what to do about it."""

import re
import sqlite3

from moutons.calibration.errors import DataFolderError
from moutons.games.errors import GameError
from moutons.games.scanner import MAX_PHOTO_BYTES, photo_too_large
from moutons.games.storage.files import storage_fault
from moutons.scorer.words import gettext
from moutons.vision.errors import PhotoError
from moutons.vision.merging.aligning import MISFITS, Misfit
from moutons.vision.photo.limits import MAX_VIDEO_MEGABYTES, too_long

MAX_VIDEO_BYTES = MAX_VIDEO_MEGABYTES * 10**6
MAX_REQUEST_BYTES = MAX_VIDEO_BYTES + (_FORM := 64 * 1024)
_FOR_VIDEOS = re.compile(r"/(api|page)/games/\w+/photos|/page/checks|/page/games(/\w+/photo)?")

_BOX_DAMAGED = gettext(
    "The file of taught tiles, box.sqlite3, is damaged. It was left as it is: "
    "restore a backup, or move it out of the data folder to start afresh."
)
_REASONS = {
    "bad-request": (400, gettext("This request makes no sense to Moutons. Reload the page and try again.")),
    "no-photo": (400, gettext("No whole photo arrived. Send it again, in the form field “photo”.")),
    "last-tile": (400, gettext("The last tile cannot be removed. Retake the photo instead.")),
    "incomplete": (400, gettext("Name the character and count the fish first.")),
    "sample": (400, gettext("This is one of Moutons' own samples. Photograph the tiles of your box.")),
    "not-paired": (401, gettext("Scan the QR code on the computer's screen.")),
    "foreign": (403, gettext("Open Moutons at the address that it shows on the computer.")),
    "not-found": (404, gettext("This game is not here. It may have been deleted.")),
    "rows-gone": (404, gettext("Moutons no longer has this photo. Take it again.")),
    "lesson-gone": (404, gettext("This picture has been forgotten in the meantime.")),
    "conflict": (409, gettext("Someone else has just changed this game. Look at it again, then redo your change.")),
    "question-settled": (409, gettext("That question has just been settled, so your answer was not needed.")),
    "seating-settled": (409, gettext("Someone else has just changed this. Look at the players again.")),
    "namesakes": (409, gettext("Two players have the same name. Add an initial to one.")),
    "cancelled": (409, gettext("This photo was given up for another.")),
    "player-gone": (404, gettext("Nobody has this name any more. Look at the players again.")),
    "name-taken": (409, gettext("Someone has just taken this name. Look at the players again.")),
    "played-together": (409, gettext("These two have played in the same game, so they cannot be one player.")),
    "gone-for-good": (404, gettext("This can no longer be brought back.")),
    "renamed-since": (409, gettext("This name has been changed again since. Undo that first.")),
    "confirmed": (409, gettext("This result is confirmed. To change it, unlock it on the computer.")),
    "confirmed-player": (409, gettext("This player has a confirmed game. Change the name on the computer.")),
    "not-final": (409, gettext("Only a final result can be confirmed. Answer what is left first.")),
    "computer-only": (403, gettext("Only the computer that runs Moutons can do this.")),
    "by-hand": (409, gettext("This game was counted by hand, and has no table.")),
    "bad-date": (400, gettext("This date is in the future, or before the game existed.")),
    "backup": (422, gettext("This file is no backup of Moutons, or is damaged. Nothing was changed.")),
    "backup-gone": (404, gettext("This backup is no longer there.")),
    "no-big-screen": (409, gettext("Moutons is not on the computer's screen. Bring its window up, then try again.")),
    "autostart": (409, gettext("This computer would not change what it starts. Check its disk and its permissions.")),
    "autostart-store": (409, gettext("The Microsoft Store's Python cannot do this. Use that of python.org.")),
    "autostart-long": (409, gettext("The path of Moutons' folder is too long for this. Move it nearer to the top.")),
    "too-large": (413, gettext("This request is too large: the most is 64 kB.")),
    "no-undo": (409, gettext("There is nothing left to undo.")),
    "no-redo": (409, gettext("There is nothing left to redo.")),
    "no-overlap": (422, MISFITS[Misfit.STRANGER]),
    "enough-photos": (409, gettext("This table has as many photos as it can take. Retake it whole.")),
    "busy": (429, gettext("Too many photos are waiting to be read. Try again in a moment.")),
    "failed": (500, gettext("Something went wrong in Moutons. The details are in moutons.log, beside your games.")),
    "damaged": (409, gettext("This stored game is damaged. It was left as it is: take the photo again.")),
    "disk-full": (409, gettext("The computer's disk is full, so nothing was saved. Free some space and try again.")),
    "read-only": (409, gettext("The data folder cannot be written to, so nothing was saved. Check its permissions.")),
    "locked": (409, gettext("Another program is using the data folder. Close it and try again.")),
    "box-damaged": (409, _BOX_DAMAGED),
    "box-newer": (
        409,
        gettext("Your tiles were taught to a newer Moutons. They were left as they are: update Moutons."),
    ),
}
# The same request may succeed later.
PASSING = ("no-photo", "cancelled", "busy", "failed", "disk-full", "read-only", "locked", "box-damaged", "box-newer")


class ApiError(Exception):
    """A refusal, with its status. `detail` is for programs and their authors: the page does not show it."""

    def __init__(self, code: str, detail: str = "", text: str | None = None) -> None:
        self.code, self.detail = code, detail
        self.status, self.text = _REASONS[code][0], text or _REASONS[code][1]
        super().__init__(self.text)

    def to_json(self) -> dict[str, str]:
        return {"error": self.code, "text": self.text} | ({"detail": self.detail} if self.detail else {})


def api_error_for(error: Exception) -> ApiError:
    """What to answer to an error, which is a bug unless a command was refused, or the disk or a file is to blame."""
    if isinstance(error, ApiError):
        return error
    if isinstance(error, GameError):
        return ApiError(error.code, error.detail, error.text)
    if isinstance(error, DataFolderError):  # once the server is running, only the box raises it
        return ApiError(f"box-{error.fault}" if error.fault in ("damaged", "newer") else error.fault)
    fault = storage_fault(error) if isinstance(error, OSError | sqlite3.Error) else None
    return ApiError(fault, str(error)) if fault else ApiError("failed")


def max_request_bytes(path: str) -> int:
    return MAX_REQUEST_BYTES if _FOR_VIDEOS.fullmatch(path) else MAX_PHOTO_BYTES + _FORM


def too_many_bytes(path: str) -> PhotoError:
    """The error for an upload that is over `max_request_bytes`."""
    return too_long() if _FOR_VIDEOS.fullmatch(path) else photo_too_large()
