"""The questions about a photo, in one list with the score's, on as few screens as will do."""

from collections.abc import Collection, Sequence

from moutons.scorer import Board, Face, Remark, Score
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.notation.text import EMPTY
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion, FishQuestion
from moutons.scorer.words import NOUNS, SIDE_NAMES, gettext
from moutons.vision.inference.evidence import Evidence

_MAX_COUNTED = 8  # tiles on one screen, unless one pond has more


class FaceQuestion(Remark):
    """Which face a tile shows. The likeliest of the `options` comes first."""

    def __init__(self, cell: Cell, options: Sequence[Face]) -> None:
        self.options, names = tuple(options), list(map(str, options))
        text = gettext("Which tile is this[: {options}]?", options=" or ".join(names))
        super().__init__("face", *cell, text, {"options": names})


class TileQuestion(Remark):
    """Whether a tile lies there at all. Among the `options`, None is no tile."""

    def __init__(self, cell: Cell, options: Sequence[Face | None], hidden: bool = False) -> None:
        self.hidden = hidden  # the photo does not show the place
        self.options, names = tuple(options), [str(face or EMPTY) for face in options]
        super().__init__("tile", *cell, gettext("Is there a tile of the layout here?"), {"options": names})


class TerrainQuestion(Remark):
    """What some `sides` are, that look alike and like no template."""

    def __init__(self, sides: Sequence[Edge], guess: Terrain) -> None:
        self.sides, self.guess = tuple(sides), guess
        row, col, side = sides[0]
        others = gettext(", and {n} more like it", n=len(sides) - 1) if sides[1:] else ""
        names = {"side": SIDE_NAMES[side], "others": others, "guess": NOUNS[guess.noun]}
        text = gettext("What is this[ tile's {side} side{others}]?[ Our guess: {guess}.]", **names)
        values = {"sides": list(map(edge_to_json, sides)), "guess": guess.noun}
        super().__init__("terrain", row, col, text, values, [each[:2] for each in sides])


def in_order(doubts: Sequence[Remark], score: Score, evidence: Evidence, board: Board) -> tuple[Remark, ...]:
    """All the questions: what a tile is, then who stands on it. Those about characters or fish list their tiles."""
    questions = list(doubts)
    asked: set[tuple[str, Cell]] = set()
    for question in score.questions:
        cell = question.cells[0]
        if (question.kind, cell) in asked:
            continue
        tiles = [cell]
        match question:
            case CharacterQuestion():
                tiles = _lookalikes(cell, evidence, board)
                questions.append(CharacterQuestion(cell, question.terrain, tiles))
            case FishQuestion():
                tiles = _to_count(cell, score, board, asked)
                questions.append(FishQuestion(cell, question.ponds, tiles))
            case FirstQuestion():
                questions.append(FirstQuestion(cell, question.terrain, question.raiders, tiles))
        asked.update((question.kind, each) for each in tiles)
    return tuple(questions)


def _lookalikes(cell: Cell, evidence: Evidence, board: Board) -> list[Cell]:
    figure = evidence[cell].figure
    unknown = [other for other, face in board.items() if face.character is Character.UNKNOWN and face == board[cell]]
    return [
        cell,
        *(other for other in unknown if other != cell and figure is not None and evidence[other].figure == figure),
    ]


def _to_count(cell: Cell, score: Score, board: Board, asked: Collection[tuple[str, Cell]]) -> list[Cell]:
    """The tiles of its pond, and of other small ponds that matter while the screen has room."""
    tiles = _same_pond(cell, score, board)
    for question in score.questions:
        if isinstance(question, FishQuestion) and (question.kind, question.cells[0]) not in asked:
            more = list(dict.fromkeys(tiles + _same_pond(question.cells[0], score, board)))
            tiles = more if len(more) <= _MAX_COUNTED else tiles
    return tiles


def _same_pond(cell: Cell, score: Score, board: Board) -> list[Cell]:
    ponds = [dict.fromkeys(side[:2] for side in pond.sides) for pond in score.ponds]
    shores = {other for pond in ponds if cell in pond for other in pond if None in board[other].fish}
    return [cell, *sorted(shores - {cell})]
