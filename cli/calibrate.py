"""`moutons calibrate`: learns the tiles of a photo, given what they are."""

import argparse
import hashlib
from pathlib import Path

from moutons.cli.options import add_corners_option, add_data_dir_option, data_dir_from
from moutons.cli.output import echo, localize, warn
from moutons.cli.score import load
from moutons.scorer import parse_board
from moutons.scorer.words import NOUNS, at, fish, gettext, listed, ngettext, template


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
    from moutons.calibration.teaching.aligning import BoardMismatchError, log_of, miscounts, placement_of
    from moutons.calibration.teaching.examples import Batch
    from moutons.calibration.teaching.lessons import lessons_in
    from moutons.calibration.teaching.progress import progress_of
    from moutons.games.storage.box import Box
    from moutons.vision.errors import PhotoError
    from moutons.vision.inference.layers import Layer
    from moutons.vision.photo.loading import load_photo
    from moutons.vision.photo.samples import is_sample
    from moutons.vision.pipeline import observe, observe_again

    try:
        box, photo = Box(data_dir_from(args)), load_photo(args.photo)
        observation = observe(photo, args.corners, box.catalogue())
        placement = placement_of(photo, observation, board)
        lessons = list(lessons_in(photo, Layer(observation), log_of(observation, board, placement)).values())
        if is_sample(Path(args.photo).read_bytes()):
            echo(gettext("The board fits, but this is one of Moutons' own samples, so nothing was learnt."))
            echo(gettext("Photograph the tiles of your box."))
            return 0
        # Named by its content, so that the same photo with a corrected board replaces its lessons.
        source = hashlib.sha256(photo.pixels.tobytes()).hexdigest()[:16]
        box.teach(Batch(source, photo.fingerprint, lessons, afresh=True))
        known = progress_of(box.lessons())
        observation = observe_again(photo, observation, box.catalogue())
    except (PhotoError, BoardMismatchError, DataFolderError) as error:
        warn(error, about=None if isinstance(error, DataFolderError) else args.photo)
        return 1
    echo(ngettext("Learnt {n} tile.", "Learnt {n} tiles.", len(lessons)))
    for cell, said, seen in miscounts(observation, board, placement):
        text = template("At {cell} the board has {said}, and the photo shows {seen}. That count is not trusted alone.")
        warn(gettext(text, cell=at(cell), said=fish(said), seen=seen))
    for text, met in ((template("Known: {names}."), True), (template("Still to meet: {names}."), False)):
        if names := [NOUNS[name] for name, example in known.items() if bool(example) is met]:
            echo(gettext(text, names=listed(names)))
    return 0
