"""Reading and writing the board notation, as programs write it and as people type it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from moutons.scorer.board.board import Board
from moutons.scorer.board.face import FaceError, parse_face
from moutons.scorer.notation.columns import with_dots
from moutons.scorer.notation.titles import is_title
from moutons.scorer.words import gettext, joined, quoted

MAX_BYTES = 1024 * 1024
MAX_CELLS = 100  # rows, and columns
EMPTY = "."

# Quotes from spreadsheets, marks of no width from pasted text, and the old end-of-file mark.
_IGNORED = dict.fromkeys(map(ord, '"\u201c\u201d\ufeff\u200b\u200e\u200f\x1a'))


class BoardError(ValueError):
    """A board that cannot be read. `line` counts from 1; it and `tile` are None where they do not apply."""

    code = "bad-board"

    def __init__(self, expected: str, line: int | None = None, tile: str | None = None) -> None:
        self.expected, self.line, self.tile = expected, line, tile
        text = gettext("expected {expected}", expected=expected)
        if tile is not None:
            text = gettext("line {line}, tile {tile}: {text}", line=line, tile=quoted(tile), text=text)
        elif line is not None:
            text = gettext("line {line}: {text}", line=line, text=text)
        super().__init__(text)


class BoardTooLargeError(BoardError):
    code = "too-large"


class _Line(NamedTuple):
    number: int
    text: str


def parse_board(text: str | bytes) -> Board:
    """Read a board from its notation, or from the bytes of a file that holds it. Raises `BoardError`."""
    if len(text) > MAX_BYTES:
        raise BoardTooLargeError(gettext("a board of at most 1 MB"))
    lines = _rows(decode(text) if isinstance(text, bytes) else text)
    board = _read_with_tabs(lines) if any("\t" in line.text for line in lines) else _read_with_spaces(lines)
    if not board:
        raise BoardError(gettext("at least one tile, such as RRBK"))
    return board


def format_board(board: Board) -> str:
    """Write a board in aligned columns. The notation starts at 0,0, so a board with negative cells is moved there."""
    rows, cols = (range(min(span.start, 0), span.stop) for span in board.extent())
    tiles = [[str(board.get((row, col), EMPTY)) for col in cols] for row in rows]
    widths = [max(map(len, column)) for column in zip(*tiles, strict=True)]
    return "".join(" ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in tiles)


def numbered_lines(text: str | bytes) -> Iterator[tuple[int, str]]:
    """Each line with its number from 1, without what editors and spreadsheets add."""
    lines = re.split(r"\r\n|[\r\n\x85\u2028\u2029]", decode(text) if isinstance(text, bytes) else text)
    return enumerate(map(_normalize, lines), start=1)


def _normalize(line: str) -> str:
    # Letter by letter, since a whole line's accents would be sorted, in quadratic time.
    letters = line if line.isascii() else "".join(unicodedata.normalize("NFKC", letter) for letter in line)
    return letters.translate(_IGNORED)


def decode(data: bytes) -> str:
    # Other encodings lose only their accents, which no tile has.
    return data.decode(json.detect_encoding(data), errors="replace")


def _rows(text: str) -> list[_Line]:
    """The lines that are rows of the board: no comments, blank lines, Markdown fences or title."""
    if "\0" in text:
        raise BoardError(
            gettext("a text file in the board notation, but this is not text (a photo goes to `moutons scan`)")
        )
    lines = []
    for number, line in numbered_lines(text):
        content, comment, _ = line.partition("#")
        if content.strip() and (_words(content) or not comment) and not content.startswith("```"):
            lines.append(_Line(number, content))
    filled = [place for place, line in enumerate(lines) if _words(line.text)]
    if not filled:
        return []
    # If every line passes for a title, the first is read as a row, and the error then says what a row is.
    first = next((place for place in filled if not is_title(_words(lines[place].text))), filled[0])
    return lines[first : filled[-1] + 1]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _read(lines: list[_Line], separators: str) -> Board:
    """Read rows whose tiles are parted by white space or by `separators`, two of which in a row hold an empty cell."""
    faces = {}
    for row, line in enumerate(lines):
        tiles = [tile for cell in re.split(f"[{separators}]", line.text) for tile in cell.split() or [EMPTY]]
        for col, tile in enumerate(tiles):
            if tile == EMPTY:
                continue
            try:
                faces[row, col] = parse_face(tile)
            except FaceError as error:
                hint = _hint(tile, is_first=row == 0 and not faces)
                raise BoardError(joined(" ", [error.expected, *hint]), line.number, tile) from None
            if row >= MAX_CELLS or col >= MAX_CELLS:
                raise BoardTooLargeError(gettext("at most {n} rows and {n} columns", n=MAX_CELLS), line.number, tile)
    return Board(faces)


def _hint(tile: str, is_first: bool) -> list[str]:
    """The likely cause of a word that is no tile, if there is one."""
    if "\ufffd" in tile:
        return [gettext("(a sign here cannot be read: save the file as UTF-8)")]
    if re.match(r"set-?up|--\w", tile, re.IGNORECASE):
        return [gettext("(if this line is the set-up, start it with #)")]
    return [gettext("(if this line is a title, start it with #)")] if is_first else []


def _read_with_tabs(lines: list[_Line]) -> Board:
    """Read rows with tabs. Two are an empty cell to a spreadsheet, but mere spacing to someone who aligns columns."""
    spaced = _read(lines, ",;")
    try:
        celled = _read(lines, ",;\t")
    except BoardTooLargeError:
        return spaced
    if (row := _first_row_moved(spaced, celled)) is None:
        return _read_with_spaces(lines)
    if chosen := _choose_reading(lines, spaced, celled):
        return chosen
    if len({line.text.count("\t") for line in lines}) == 1:  # a spreadsheet writes rows of one length
        return celled
    raise BoardError(
        gettext('"." in each empty cell: these tabs could be empty cells, or only spacing'), lines[row].number
    )


def _read_with_spaces(lines: list[_Line]) -> Board:
    """Read rows with spaces. A blank under another row's tile may be an empty cell, or mere spacing."""
    spaced = _read(lines, ",;")
    rows = with_dots([line.text for line in lines])
    try:
        seen = _read([line._replace(text=row) for line, row in zip(lines, rows, strict=True)], ",;")
    except BoardTooLargeError:
        return spaced
    if (row := _first_row_moved(spaced, seen)) is None:
        return spaced
    if chosen := _choose_reading(lines, spaced, seen):
        return chosen
    text = gettext('"." in each empty cell: these spaces could be empty cells, or only spacing')
    raise BoardError(text, lines[row].number)


def _first_row_moved(spaced: Board, other: Board) -> int | None:
    """The first row that two readings place differently. None if all tiles move alike: the board is only indented."""
    shifts = [(row, col - spaced_col) for (row, col), (_, spaced_col) in zip(other, spaced, strict=True)]
    return next(row for row, shift in shifts if shift) if len({shift for _, shift in shifts}) > 1 else None


def _choose_reading(lines: list[_Line], spaced: Board, other: Board) -> Board | None:
    """The only reading whose tiles fit together. Failing that, whoever writes "." has marked the empty cells."""
    if _is_legal(spaced) != _is_legal(other):
        return spaced if _is_legal(spaced) else other
    return spaced if any(EMPTY in _words(line.text) for line in lines) else None


def _is_legal(board: Board) -> bool:
    return len(board.groups()) == 1 and not board.clashes()
