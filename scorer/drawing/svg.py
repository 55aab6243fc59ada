"""A board as an SVG picture, with the evidence for its verdicts drawn on it."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from textwrap import wrap

from moutons.scorer.board.board import Board, Cell, Edge
from moutons.scorer.board.terrain import Side
from moutons.scorer.drawing.artwork import CORNERS, DEFINITIONS, INK, SIZE, draw_character, draw_face, label, middle_of
from moutons.scorer.scoring.threats import Threat
from moutons.scorer.scoring.verdicts import Verdict

MARGIN = 36  # holds the row and column numbers
LINE = 19  # the height of a line of the caption
LETTER = 7  # a generous width for one of its letters
MIN_WIDTH = 460  # of a picture with a caption
PAPER = "#fbf6ea"
ALARM = "#c4161c"

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def draw_board(board: Board, verdicts: Sequence[Verdict] = (), caption: Iterable[str] = (), title: str = "") -> str:
    """The board, with `verdicts` shown: each one's outline, numbered sheep, ringed gaps and wolf's path.

    The `caption` is printed below it, and the `title` is read out by screen readers. Both are plain text.
    """
    rows, cols = board.extent()
    paragraphs = list(caption)
    width = max(len(cols) * SIZE + 2 * MARGIN, MIN_WIDTH if paragraphs else 0)
    bottom = len(rows) * SIZE + 2 * MARGIN - 10
    lines = [line for text in paragraphs for line in wrap(text, int((width - 32) / LETTER), break_on_hyphens=False)]
    height = bottom + len(lines) * LINE + 10
    # Within this group, a tile's centre is at its column and row, times SIZE.
    left, top = (width - (len(cols) - 1) * SIZE) // 2 - cols.start * SIZE, MARGIN + SIZE // 2 - rows.start * SIZE
    trodden = {cell for verdict in verdicts for threat in verdict.threats for cell in threat.path}
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
        ' role="img" font-family="Helvetica, Arial, sans-serif">',
        f"<title>{_text(title or 'La guerre des moutons')}</title>",
        DEFINITIONS,
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
        f'<g transform="translate({left},{top})">',
        *(label(str(col), col * SIZE, rows.start * SIZE - 74, fill="#74685a") for col in cols),
        *(label(str(row), cols.start * SIZE - 74, row * SIZE, fill="#74685a") for row in rows),
        *(_on(cell, draw_face(face)) for cell, face in board.items()),
        _seams(board),
        *(_outline(verdict) for verdict in verdicts),
        *(_track(threat) for verdict in verdicts for threat in verdict.threats),
        # A wolf's path goes behind the characters on it.
        *(_on(cell, draw_character(board[cell])) for cell in sorted(trodden) if board[cell].character),
        *(_numbers(verdict) for verdict in verdicts),
        *(_ring(gap) for gap in sorted({gap for verdict in verdicts for gap in _gaps(verdict)})),
        *(_clash((*cell, side)) for cell, side in board.clashes()),
        "</g>",
        *(
            f'<text x="16" y="{bottom + 12 + number * LINE}" font-size="14" fill="{INK}">{_text(line)}</text>'
            for number, line in enumerate(lines)
        ),
        "</svg>\n",
    ]
    return "\n".join(shapes)


def _text(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text))


def _on(cell: Cell, shapes: str) -> str:
    return f'<g transform="translate({cell[1] * SIZE},{cell[0] * SIZE})">{shapes}</g>'


def _point(edge: Edge, reach: int) -> tuple[int, int]:
    row, col, side = edge
    x, y = middle_of(side, reach)
    return col * SIZE + x, row * SIZE + y


def _seams(board: Board) -> str:
    squares = "".join(f"M{col * SIZE - 50},{row * SIZE - 50}h{SIZE}v{SIZE}h-{SIZE}z" for row, col in board)
    return f'<path d="{squares}" fill="none" stroke="{INK}" stroke-opacity=".3"/>'


def _outline(verdict: Verdict) -> str:
    """An enclosure's fences: a solid line if it counts, a broken one if it does not."""
    dashes = "" if verdict.points else ' stroke-dasharray="5 9"'
    rails = "".join(f"M{col * SIZE},{row * SIZE}l{CORNERS[corner]}" for row, col, corner in verdict.fences())
    line = f'<path d="{rails}" stroke-linecap="round"'
    return f'{line} stroke="#fff" stroke-width="8"/>{line} stroke="{INK}" stroke-width="4"{dashes}/>'


def _numbers(verdict: Verdict) -> str:
    shapes = []
    for number, edge in enumerate(verdict.sides, start=1):
        x, y = _point(edge, 39)
        x, y = (x - 22, y) if edge[2] in (Side.N, Side.S) else (x, y - 19)  # beside its sheep
        shapes.append(f'<circle cx="{x}" cy="{y}" r="7.5" fill="#fff" stroke="{INK}"/>')
        shapes.append(label(str(number), x, y, size=10 if number < 100 else 7))
    return "".join(shapes)


def _gaps(verdict: Verdict) -> list[Edge]:
    """The sides where an enclosure is open, or a pond that would otherwise give it fish."""
    own = [gap.side for gap in verdict.gaps if gap.remedy != "misplaced"]  # a clash has its own sign
    ponds = [pond for pond in verdict.ponds if verdict.closed and (pond.fish or pond.uncounted)]
    return own + [gap for pond in ponds for gap in pond.gaps]


def _ring(edge: Edge) -> str:
    x, y = _point(edge, 55)
    ring = f'<circle cx="{x}" cy="{y}" r="10" fill="none"'
    return f'{ring} stroke="#fff" stroke-width="7"/>{ring} stroke="{ALARM}" stroke-width="3.5"/>'


def _clash(edge: Edge) -> str:
    x, y = _point(edge, 50)
    x, y = (x + 32, y) if edge[2] is Side.S else (x, y + 30)  # along the seam, clear of the sheep
    outline = f'stroke="{INK}" stroke-width="2" stroke-linejoin="round"'
    return f'<path d="M{x},{y - 15}l15,26h-30z" fill="#ffe14d" {outline}/>' + label("!", x, y + 2, size=16)


def _track(threat: Threat) -> str:
    """A wolf's path: dots through the forest, to a cross on the fence."""
    points = []
    for (row, col), (next_row, next_col) in zip(threat.path, threat.path[1:], strict=False):
        # Keep to the middle of each forest side: a tile's centre may lie on a fence.
        across, down = next_col - col, next_row - row
        points += [(col * SIZE + across * reach, row * SIZE + down * reach) for reach in (34, 78)]
    (field_x, field_y), (forest_x, forest_y) = _point(threat.field_side, 44), _point(threat.forest_side, 44)
    x, y = (field_x + forest_x) // 2, (field_y + forest_y) // 2
    way = " ".join(f"{x},{y}" for x, y in [*points, _point(threat.forest_side, 22), (x, y)])
    trail = f'<polyline points="{way}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
    cross = f'<path d="M{x - 9},{y}h18M{x},{y - 9}v18" transform="rotate(45 {x} {y})" stroke-linecap="round"'
    return (
        f'{trail} stroke="#fff" stroke-width="8"/>{trail} stroke="{ALARM}" stroke-width="5" stroke-dasharray="0 8"/>'
        f'<circle cx="{x}" cy="{y}" r="11" fill="#fff" stroke="{ALARM}" stroke-width="1.5"/>'
        f'{cross} stroke="{ALARM}" stroke-width="3.5"/>'
    )
