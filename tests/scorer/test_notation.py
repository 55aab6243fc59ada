"""Faces and boards, as written by programs and as typed by people."""

import random
import re
from collections import defaultdict

import pytest

from moutons.scorer import Board, BoardError, format_board, parse_board, parse_face, score
from moutons.scorer.board.terrain import STEPS
from moutons.scorer.notation.text import MAX_BYTES

CLEAN = """\
.    BBRB
BRBB RRRR:shepherd BBPR:fish=2
.    RBBB          PBBB
"""
CELLS = ",BBRB,\nBRBB,RRRR:shepherd,BBPR:fish=2\n,RBBB,PBBB\n"


@pytest.mark.parametrize(
    ("face", "turned"),
    [
        ("RRBK", "KRRB"),
        ("FFFF:hunter:first", "FFFF:hunter:first"),
        ("PPPP:?:fish=?", "PPPP:?:fish=?"),
        ("RBRB:joined=NS", "BRBR:joined=EW"),
        ("BPBP:fish=1/2", "PBPB:fish=2/1"),
        ("PPBB:ponds=N/E:fish=?/3", "BPPB:ponds=E/S:fish=?/3"),
        ("PBPP:ponds=N/SW:fish=1/2", "PPBP:ponds=NW/E:fish=2/1"),
    ],
)
def test_a_face_turns_with_its_marks(face, turned):
    assert str(parse_face(face).turned(1)) == turned
    assert str(parse_face(turned).turned(-1)) == face


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("BBPR:fish=0", "BBPR"),
        ("RBRB:joined=SN", "RBRB:joined=NS"),
        ("PPBB:fish=1/2:ponds=E/N", "PPBB:ponds=N/E:fish=2/1"),
    ],
)
def test_two_spellings_of_one_face_are_equal(one, other):
    assert {parse_face(one)} == {parse_face(other)}


def test_a_board_is_written_in_columns():
    assert format_board(parse_board(CLEAN)).splitlines() == [
        ".    BBRB          .",
        "BRBB RRRR:shepherd BBPR:fish=2",
        ".    RBBB          PBBB",
    ]


def test_negative_cells_are_written_from_zero():
    board = Board({(-2, -1): parse_face("BRBB"), (0, 0): parse_face("BBBR")})
    assert format_board(board) == "BRBB .\n.    .\n.    BBBR\n"


def test_a_changed_copy_leaves_the_board_as_it_was():
    board = parse_board("BRBB BBBR")
    assert list(board.with_tile((0, -1), parse_face("BBBB"))) == [(0, -1), (0, 0), (0, 1)]
    assert list(board.without((0, 0))) == [(0, 1)]
    assert {board} == {parse_board("BRBB BBBR")}


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # a comment, with BBBB\n\n"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(".", " "),
        CLEAN.replace(".", " ", 1),
        CLEAN.replace(".", " ").replace(" ", "\N{NO-BREAK SPACE}"),
        "".join(f"\t{line}\t\n" for line in CLEAN.replace(".", " ").splitlines()),
        "    BBRB\nBRBB RRRR:shepherd BBPR:fish=2\n      RBBB PBBB",
        ". BBRB\n        BRBB   RRRR:shepherd        BBPR:fish=2\n   . RBBB PBBB",
        CELLS,
        CELLS.replace(",", ";"),
        CELLS.replace(",", " , "),
        CELLS.replace(",", "\t"),
        CELLS.replace(",", "\t").replace("\t\n", "\n"),
        '"","BBRB",""\n"BRBB","RRRR:shepherd","BBPR:fish=2"\n"","RBBB","PBBB"\n',
        "sep=;\nPartie de Noël;;\n;;\n" + CELLS.replace(",", ";") + ";;\n",
        "Friday\nA very good game, 25/12/2026\n\n" + CLEAN,
        "Game\n====\nA B C\n" + CLEAN,
        "\ufeff" + CLEAN,
        f"```text\n{CLEAN}```\n",
        *(("# Noël\n" + CLEAN).encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        *(("Noël\n" + CLEAN).encode(name) for name in ("utf-8", "utf-32", "cp1252")),
    ],
)
def test_boards_as_people_type_them(typed):
    assert parse_board(typed) == parse_board(CLEAN)


def test_a_sign_of_another_encoding_among_the_tiles_is_refused_with_its_cause():
    with pytest.raises(BoardError, match=r"line 2, .*save the file as UTF-8"):
        parse_board("BBBB\nBRBB\N{NO-BREAK SPACE}BBBR".encode("cp1252"))


def test_a_board_lined_up_with_spaces_is_read_as_it_looks():
    assert score(parse_board("       BBRB\n  BRBB RRRR BBBR\n       RBBB\n")).points["red"] == 8


@pytest.mark.parametrize(
    "text",
    ["     BBYB\nBRBB RRRR BBBR", "     BBBB\nBBBB BBBB", "          BBRB\nBRBB RRRR BBBR"],
    ids=["neither reading fits", "both fit", "lined up in a messenger's narrow spaces"],
)
def test_spaces_that_could_be_cells_or_spacing_are_not_guessed(text):
    with pytest.raises(BoardError, match=r'line 1: expected "\." in each empty cell: these spaces'):
        parse_board(text)


def test_fuzzing_blanks_for_dots_never_moves_a_tile():
    rng, read = random.Random(0), 0
    for _ in range(300):
        cells = {(0, 0)}
        while len(cells) < 9:
            (row, col), (down, right) = rng.choice(sorted(cells)), rng.choice(STEPS)
            cells.add((row + down, col + right))
        seams = defaultdict(lambda: rng.choice("RBP"))
        sides = {(r, c): "".join(seams[2 * r + down, 2 * c + right] for down, right in STEPS) for r, c in sorted(cells)}
        marked = {cell: each + ":fish=2" * ("P" in each and rng.random() < 0.3) for cell, each in sides.items()}
        text = format_board(Board({cell: parse_face(each) for cell, each in marked.items()}))
        try:
            assert parse_board(text.replace(".", " ")) == parse_board(text), text
            read += 1
        except BoardError:  # only if the tiles also fit with no empty cell
            assert not parse_board(re.sub(r"(?m)^[. ]+|(?<= )[. ]+", "", text)).clashes(), text
    assert read > 200


def test_tabs_from_a_spreadsheet_keep_a_misplaced_tile_in_its_cell():
    assert list(parse_board("\tBBYB\nBRBB\tRRRR\n")) == [(0, 1), (1, 0), (1, 1)]


def test_tabs_that_could_be_cells_or_spacing_are_not_guessed():
    with pytest.raises(BoardError, match=r'line 1: expected "\." in each empty cell'):
        parse_board("\tBBBB\nBBBB\tBBBB\tBBBB\n")


@pytest.mark.parametrize(
    "row",
    ["BBRX", "BBR", "BBRBB", "bbrx bxbb", "JJNN", "XXXX ZZZZ", "B B R B", "BRBBBBBR", "- BBRB -", "XXFF:wolf", ". X"],
)
def test_a_mistyped_first_row_is_never_taken_for_a_title(row):
    with pytest.raises(BoardError) as caught:
        parse_board(f"Our Sunday game\n{row}\nBRBB BBBR")
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("tile", "expected"),
    [
        ("BRBX", "four sides"),
        ("FFFF:bear", "a mark among"),
        ("FFFF:", "a mark among"),
        ("FFFR:wolf", "only on FFFF"),
        ("FFFF:warden", "only on PPPP"),
        ("RRRB:shepherd", "four field sides"),
        ("RRRR:?", "only on FFFF or PPPP"),
        ("FFFF:wolf:hunter", "one mark of each kind"),
        ("FFFF:wolf:first", "only on a hunter or a warden"),
        ("RRRR:fish=1", "only on a pond side"),
        ("BBPR:fish=-1", "from 0 to 99"),
        ("BBPR:fish=100", "from 0 to 99"),
        ("BBPR:fish=1/2", "one count of fish for each pond"),
        ("RBRB:joined", "joined=NS or joined=EW"),
        ("RBYB:joined=NS", "of the same terrain"),
        ("PPPB:ponds=N/E", "share all the pond sides"),
        ("PPBB:ponds=2", "as in ponds=N/E"),
        ("PBPB:ponds=N/S:joined=NS", "not both"),
    ],
)
def test_a_faulty_tile_is_named_with_its_line(tile, expected):
    with pytest.raises(BoardError, match=expected) as caught:
        parse_board(f"# a comment\nBBBB\n\nBBBB {tile}")
    assert (caught.value.code, caught.value.line, caught.value.tile) == ("bad-board", 4, tile)
    assert str(caught.value).startswith(f"line 4, tile '{tile}': expected ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", "at least one tile"), (". .\n# none", "at least one tile"), (b"\xff\xd8\xff\xe0\x00\x10JFIF", "not text")],
)
def test_what_holds_no_board(text, expected):
    with pytest.raises(BoardError, match=expected):
        parse_board(text)


@pytest.mark.parametrize(
    "text", ["BBBB " * 101, "BBBB\n" * 101, "BBBB" + " " * MAX_BYTES], ids=["wide", "tall", "1 MB"]
)
def test_past_a_limit(text):
    with pytest.raises(BoardError, match="at most") as caught:
        parse_board(text)
    assert caught.value.code == "too-large"


def test_the_largest_board_is_one_enclosure_that_needs_no_recursion():
    result = score(parse_board(("BBBB " * 100 + "\n") * 100))
    assert [(each.sheep, len(each.gaps)) for each in result.enclosures] == [(40_000, 400)]


def test_fuzzing_gives_a_score_or_a_board_error():
    rng = random.Random(0)
    pieces = [*'RBYKVFP.:=/?#,;"\t\n\r 09é²ß\0\ufeff\ud800', "FFFF", "PPPP", "PBPB", ":wolf", ":fish=", ":ponds=N/S"]
    read = 0
    for _ in range(3000):
        letters = list(rng.choice([CLEAN, CELLS, "PBPB:joined=NS\tFFFF:hunter:first"]))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(letters))
            letters[place : place + rng.randint(0, 2)] = rng.choice(pieces)
        text = "".join(letters)
        try:
            board = parse_board(rng.choice([text, text.encode(rng.choice(["utf-8", "utf-16"]), "surrogatepass")]))
        except BoardError:
            continue
        assert parse_board(format_board(board)) == board
        assert len(score(board).points) == 4
        read += 1
    assert 100 < read < 2000
