"""`moutons scan`: reads and scores photos."""

import argparse
import os
from pathlib import Path

from moutons.cli.drawings import check_output, is_drawing
from moutons.cli.libraries import long_import
from moutons.cli.options import (
    UsageError,
    add_corners_option,
    add_data_dir_option,
    add_explain_option,
    add_setup_options,
    setup_from,
)
from moutons.cli.output import localize
from moutons.cli.photo_files import expand
from moutons.scorer.words import gettext


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="*", metavar="PHOTO", help=localize(gettext("a picture, or a folder of them")))
    parser.add_argument(
        "--camera", type=int, metavar="N", help=localize(gettext("take the photo with a webcam; the first is 0"))
    )
    parser.add_argument(
        "--together",
        action="store_true",
        help=localize(gettext("read photos and short videos as one table, oldest first")),
    )
    parser.add_argument("--json", action="store_true", help=localize(gettext("print one JSON object a line")))
    parser.add_argument("--grid-only", action="store_true", help=localize(gettext("only find the tiles, of any game")))
    add_explain_option(parser)
    add_corners_option(parser)
    parser.add_argument(
        "--layout",
        type=int,
        choices=range(1, 10),
        metavar="N",
        help=localize(gettext("the one to read, of a video that shows several")),
    )
    parser.add_argument(
        "--overlay",
        type=Path,
        metavar=localize(gettext("FILE")),
        help=localize(gettext("draw the result on the photo (.jpg or .png)")),
    )
    parser.add_argument(
        "--debug",
        type=Path,
        metavar=localize(gettext("DIR")),
        help=localize(gettext("save a numbered picture of each step")),
    )
    add_data_dir_option(parser)
    add_setup_options(parser)


def run(args: argparse.Namespace) -> int:
    setup, photos = setup_from(args), list(expand(args.photos, videos=args.together))
    if args.overlay:
        check_output("--overlay", args.overlay)
        photos = _without_overlay(photos, args.overlay)
    if bool(photos) == (args.camera is not None):
        raise UsageError(gettext("name a photo, or give --camera N, but not both"))
    if args.camera is not None and not 0 <= args.camera < 100:
        raise UsageError(gettext("--camera takes a number from 0 to 99"))
    if args.together and (args.camera is not None or args.corners or args.debug):
        raise UsageError(gettext("--together does not go with --camera, --corners or --debug"))
    if args.explain and args.grid_only:
        raise UsageError(gettext("--explain does not go with --grid-only"))
    if len(photos) > 1 and not args.together and (args.overlay or args.corners):
        raise UsageError(gettext("--overlay and --corners go with one photo: name only one"))
    if args.overlay and args.overlay.suffix.lower() not in (".jpg", ".jpeg", ".png", ".webp"):
        raise UsageError(gettext("--overlay takes a file whose name ends in .jpg, .png or .webp"))

    with long_import():
        from moutons.cli.batch import ScanRun

    return ScanRun(args, setup).run(photos or [f"camera {args.camera}"])


def _without_overlay(photos: list[str], overlay: Path) -> list[str]:
    """The photos, less the overlay of an earlier run, which a folder or a `*` brings in."""
    others = [photo for photo in photos if os.path.realpath(photo) != os.path.realpath(overlay)]
    if others != photos and not (others and is_drawing(overlay)):
        raise UsageError(gettext("{option} would overwrite the photo: give it another name", option="--overlay"))
    return others
