"""`moutons calibrate`: learns the tiles of a photo, given what they are."""

import argparse
import hashlib
import sys
from pathlib import Path

from moutons.cli.options import add_corners_option, add_data_dir_option, data_dir_from
from moutons.cli.score import load_board


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", metavar="PHOTO")
    parser.add_argument("--board", required=True, help="what the tiles are, in any quarter turn; - is standard input")
    add_corners_option(parser)
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    board = load_board(args.board, as_json=False)
    if board is None:
        return 1

    from moutons.calibration.aligning import MisfitError, answers_from
    from moutons.calibration.lessons import lessons_in
    from moutons.calibration.progress import progress_of
    from moutons.calibration.storage import DataFolderError
    from moutons.calibration.taught_box import Course, TaughtBox
    from moutons.vision.errors import PhotoError
    from moutons.vision.inference.table import Layer
    from moutons.vision.photo.loading import load_photo
    from moutons.vision.photo.samples import is_sample
    from moutons.vision.pipeline import observe

    try:
        box, photo = TaughtBox(data_dir_from(args)), load_photo(args.photo)
        observation = observe(photo, args.corners, box.catalogue())
        lessons = list(lessons_in(photo, Layer(observation), answers_from(photo, observation, board)).values())
        if is_sample(Path(args.photo).read_bytes()):
            print("The board fits, but this is one of Moutons' own samples, so nothing was learnt.")
            print("Photograph the tiles of your box.")
            return 0
        # Named by its content, so that the same photo with a corrected board replaces its lessons.
        source = hashlib.sha256(photo.pixels.tobytes()).hexdigest()[:16]
        box.teach(Course(source, photo.fingerprint, lessons), afresh=True)
        known = progress_of(each.lesson for each in box.lessons())
    except (PhotoError, MisfitError, DataFolderError) as error:
        print(error if isinstance(error, DataFolderError) else f"{args.photo}: {error}", file=sys.stderr)
        return 1
    others = f", and {known.others} other faces" if known.others else ""
    print(f"Learnt {len(lessons)} tiles. {known.base} of the base box's {known.base_total} faces are known{others}.")
    return 0
