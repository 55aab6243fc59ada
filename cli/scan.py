"""`moutons scan`: reads and scores photos."""

import argparse
from pathlib import Path

from moutons.cli.options import UsageError, add_corners_option, add_data_dir_option, add_setup_options, setup_from
from moutons.cli.photo_files import expand
from moutons.cli.speech import spoken
from moutons.scorer.words import say


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", metavar="PHOTO", help=spoken(say("a picture, or a folder of them")))
    parser.add_argument(
        "--camera", type=int, metavar="N", help=spoken(say("take the photo with a webcam; the first is 0"))
    )
    parser.add_argument("--json", action="store_true", help=spoken(say("print one JSON object a line")))
    parser.add_argument("--grid-only", action="store_true", help=spoken(say("only find the tiles, of any game")))
    add_corners_option(parser)
    parser.add_argument(
        "--overlay",
        type=Path,
        metavar=spoken(say("FILE")),
        help=spoken(say("draw the result on the photo (.jpg or .png)")),
    )
    parser.add_argument(
        "--debug", type=Path, metavar=spoken(say("DIR")), help=spoken(say("save a numbered picture of each step"))
    )
    add_data_dir_option(parser)
    add_setup_options(parser)


def run(args: argparse.Namespace) -> int:
    setup, photos = setup_from(args), list(expand(args.photos))
    if bool(photos) == (args.camera is not None):
        raise UsageError(say("name a photo, or give --camera N, but not both"))
    if args.camera is not None and not 0 <= args.camera < 100:
        raise UsageError(say("--camera takes a number from 0 to 99"))
    if len(photos) > 1 and (args.overlay or args.corners):
        raise UsageError(say("--overlay and --corners go with one photo: name only one"))
    if args.overlay and args.overlay.suffix.lower() not in (".jpg", ".jpeg", ".png", ".webp"):
        raise UsageError(say("--overlay takes a file whose name ends in .jpg, .png or .webp"))
    if args.overlay and photos and args.overlay.resolve() == Path(photos[0]).resolve():
        raise UsageError(say("--overlay would overwrite the photo: name another file"))

    from moutons.cli.batch import Batch

    return Batch(args, setup).run(photos or [f"camera {args.camera}"])
