"""`moutons calibrate`: learns the tiles of a photo, given what they are."""

import argparse
import hashlib
import sys
from pathlib import Path

from moutons.cli.options import Subparsers, add_corners_option, add_data_dir_option, data_dir_from
from moutons.cli.score import load_board
from moutons.scorer import Board


def add_parser(subparsers: Subparsers) -> None:
    summary = "learn the tiles of your own box from a photo and its board"
    parser = subparsers.add_parser("calibrate", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("photo", metavar="PHOTO")
    parser.add_argument("--board", required=True, help="what the tiles are, in any quarter turn; - is standard input")
    add_corners_option(parser)
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    board = load_board(args.board, as_json=False)
    if board is None:
        return 1

    from moutons.calibration.aligning import MisfitError
    from moutons.calibration.storage import DataFolderError
    from moutons.vision.errors import PhotoError

    try:
        print(_learn(args, board, data_dir_from(args)))
    except (PhotoError, MisfitError) as error:
        print(f"{args.photo}: {error}", file=sys.stderr)
        return 1
    except DataFolderError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _learn(args: argparse.Namespace, board: Board, folder: Path) -> str:
    from moutons.calibration.aligning import answers_from
    from moutons.calibration.lessons import lessons_in
    from moutons.calibration.progress import progress_of
    from moutons.calibration.taught_box import Course, TaughtBox
    from moutons.vision.inference.table import Layer
    from moutons.vision.photo.loading import load_photo
    from moutons.vision.pipeline import observe

    box, photo = TaughtBox(folder), load_photo(args.photo)
    observation = observe(photo, args.corners, box.catalogue())
    lessons = list(lessons_in(photo, Layer(observation), answers_from(photo, observation, board)).values())
    # Named by its content, so that the same photo with a corrected board replaces its lessons.
    box.teach(Course(hashlib.sha256(photo.pixels.tobytes()).hexdigest()[:16], photo.fingerprint, lessons), afresh=True)
    known = progress_of(each.lesson for each in box.lessons())
    others = f", and {known.others} other faces" if known.others else ""
    return f"Learnt {len(lessons)} tiles. {known.base} of the base box's {known.base_total} faces are known{others}."
