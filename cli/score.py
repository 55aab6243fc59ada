"""`moutons score`: scores boards written in the notation."""

import argparse
import json
import sys
from pathlib import Path

from moutons.cli.options import Subparsers, add_setup_options, setup_from
from moutons.cli.report import format_score
from moutons.scorer import BoardError, parse_board, score
from moutons.scorer.notation import MOST_BYTES


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("score", help="score boards written in the notation")
    parser.add_argument("boards", nargs="+", metavar="BOARD", help="a text file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    add_setup_options(parser)


def run(args: argparse.Namespace) -> int:
    setup = setup_from(args)
    status = 0
    for name in args.boards:
        try:
            result = score(parse_board(_read(name)), setup)
        except (BoardError, OSError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 1
        else:
            print(json.dumps({"file": name, **result.to_json()}) if args.json else format_score(result))
    return status


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MOST_BYTES + 1)
