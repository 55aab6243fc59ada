"""`moutons score`: scores boards written in the notation."""

import argparse
import json
import re
import sys
from pathlib import Path

from moutons.cli.options import UsageError, add_setup_options, setup_from
from moutons.cli.report import caption, disputed, format_score
from moutons.cli.story import concerned, explain
from moutons.scorer import Board, BoardError, Score, parse_board, score
from moutons.scorer.board import Cell
from moutons.scorer.drawing.svg import draw_board
from moutons.scorer.notation import MOST_BYTES


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("boards", nargs="+", metavar="BOARD", help="a text file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--explain", type=_cell, metavar="ROW,COL", help="tell the story of one tile's enclosures")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="draw the board and its verdicts")
    add_setup_options(parser)


def run(args: argparse.Namespace) -> int:
    setup = setup_from(args)
    if args.svg and len(args.boards) > 1:
        raise UsageError("--svg draws one board: name only one")
    if args.svg and args.svg.resolve() == Path(args.boards[0]).resolve():
        raise UsageError("--svg would overwrite the board: name another file")

    done = []
    for number, name in enumerate(args.boards):
        if len(args.boards) > 1 and not args.json:
            print(f"\n== {name}" if number else f"== {name}", flush=True)
        board = load_board(name, args.json)
        if board is not None:
            _print(name, board, result := score(board, setup), args)
        done.append(board is not None and (not args.svg or _draw(board, result, args)))
    return 0 if all(done) else 1


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected a row and a column, counted from 0, such as 2,3, not {text!r}")
    return int(match[1]), int(match[2])


def load_board(name: str, as_json: bool) -> Board | None:
    """The board, or None once the reason has been printed."""
    try:
        return parse_board(_read(name))
    except BoardError as error:
        failure = {"error": error.code, "text": str(error), "line": error.line, "tile": error.tile}
    except OSError as error:
        failure = {"error": "unreadable", "text": f"cannot read this file ({error.strerror}): check its name"}
    if as_json:
        print(json.dumps({"file": name, **failure}), flush=True)
    else:
        print(f"{name}: {failure['text']}", file=sys.stderr)
    return None


def _read(name: str) -> bytes:
    """One byte past the limit is enough for the board to be refused."""
    if name == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _print(name: str, board: Board, result: Score, args: argparse.Namespace) -> None:
    if args.json:
        explained = {"explained": [each.id for each in concerned(result, args.explain)]} if args.explain else {}
        print(json.dumps({"file": name, **result.to_json(), **explained}), flush=True)
    else:
        story = [explain(board, result, args.explain)] if args.explain else []
        print(format_score(result, result.questions, result.warnings, result.certain), *story, sep="\n\n", flush=True)


def _draw(board: Board, result: Score, args: argparse.Namespace) -> bool:
    if args.explain:
        verdicts = concerned(result, args.explain)
    else:  # open fields sprawl and would crowd the picture, so they are shown only for a colour with no points
        verdicts = [each for each in disputed(result) if each.closed or not result.points[each.colour]]
    lines = caption(result)
    try:
        args.svg.write_text(draw_board(board, verdicts, lines, title=" ".join(lines)), encoding="utf-8", newline="\n")
    except OSError as error:
        print(f"{args.svg}: cannot write the drawing ({error.strerror})", file=sys.stderr)
        return False
    return True
