"""`moutons calibrate`: learns the tiles of a photo, given what they are."""

import argparse
import hashlib
from pathlib import Path

from moutons.cli.options import add_corners_option, add_data_dir_option, data_dir_from
from moutons.cli.output import echo, localize, warn
from moutons.cli.score import load
from moutons.scorer import parse_board
from moutons.scorer.words import gettext, ngettext, template


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", metavar="PHOTO")
    parser.add_argument(
        "--board",
        required=True,
        metavar=localize(gettext("BOARD")),
        help=localize(gettext("what the tiles are, in any quarter turn; - is standard input")),
    )
    add_corners_option(parser)
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    board = load(args.board, False, parse_board)
    if board is None:
        return 1

    from moutons.calibration.errors import DataFolderError
    from moutons.calibration.teaching.aligning import BoardMismatchError, answers_from
    from moutons.calibration.teaching.examples import Batch
    from moutons.calibration.teaching.lessons import lessons_in
    from moutons.calibration.teaching.progress import progress_of
    from moutons.games.storage.box import Box
    from moutons.vision.errors import PhotoError
    from moutons.vision.inference.layers import Layer
    from moutons.vision.photo.loading import load_photo
    from moutons.vision.photo.samples import is_sample
    from moutons.vision.pipeline import observe

    try:
        box, photo = Box(data_dir_from(args)), load_photo(args.photo)
        observation = observe(photo, args.corners, box.catalogue())
        lessons = list(lessons_in(photo, Layer(observation), answers_from(photo, observation, board)).values())
        if is_sample(Path(args.photo).read_bytes()):
            echo(gettext("The board fits, but this is one of Moutons' own samples, so nothing was learnt."))
            echo(gettext("Photograph the tiles of your box."))
            return 0
        # Named by its content, so that the same photo with a corrected board replaces its lessons.
        source = hashlib.sha256(photo.pixels.tobytes()).hexdigest()[:16]
        box.teach(Batch(source, photo.fingerprint, lessons, afresh=True))
        known = progress_of(each.lesson for each in box.lessons())
    except (PhotoError, BoardMismatchError, DataFolderError) as error:
        warn(error, about=None if isinstance(error, DataFolderError) else args.photo)
        return 1
    others = ngettext(", and {n} other face", ", and {n} other faces", known.others) if known.others else ""
    text = template("Learnt {n} tiles. {known} of the base box's {total} faces are known{others}.")
    echo(gettext(text, n=len(lessons), known=known.base, total=known.base_total, others=others))
    return 0
