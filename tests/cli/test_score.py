"""`moutons score`, as a user runs it."""

import io
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from moutons.cli.main import main
from moutons.scorer.notation.text import MAX_BYTES

FISH_OR_SHEEP = "BRBB BBPR:fish=1 BRRB BBBR\n. PBBB:fish=2 RBBB"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, with a board on standard input. Gives the status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(board, options="", files=("-",)):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(board.encode())))
        return main(["score", *files, *options.split()]), *capsys.readouterr()

    return run


def prose(text):
    return " ".join(text.split())


def test_the_table(run):
    assert run(FISH_OR_SHEEP, "--players rouge,jaune --left yellow,red --box red") == (
        0,
        """\
player  sheep  fish  leaving  moo box  total
yellow      0     .       +6        .      6
red         2    +3        .       -2      3

Yellow wins with 6 points.

Enclosures
  red     2 sheep and 3 fish at 0,0 east
  yellow  none is closed and safe

By another reading of the rules
  If the last to stop gains a bonus too (--bonus-for-last): red has 6, not 3; red wins, whereas now
    yellow wins.
  If the best enclosure has the most sheep, and its fish are added after (--best-by-sheep): red has
    2, not 3.
""",
        "",
    )


@pytest.mark.parametrize(
    ("board", "options", "sentence"),
    [
        ("BRBB BBBR BYBB BBBY\nBRBB BBBR", "", "so the 2nd best enclosure decides: red 2, 2; yellow 2, none."),
        ("BRBB BBBR BYBB BBBY", "", "Red and yellow share the win with 2 points. Their enclosures do not break"),
        (FISH_OR_SHEEP, "--best-by-sheep", "(without --best-by-sheep): red has 5, not 4."),
        ("VRVV FFFR FFFF:wolf", "", "not 2 sheep at 0,0 east: cancelled by the wolf at 0,2"),
        ("RRBB", "", "not 2 sheep at 0,0 north: open at 0,0 north and 1 other gap"),
        ("VRVV FFFR FFFF:?", "", "This score is provisional"),
        ("VRVV FFFR FFFF:?", "", "red may score from 0 to 2 points. Questions 0,2: Wolf or hunter?"),
        ("BRBB BBPR:fish=?\n. PBBB:fish=2", "", "red scores at least 4 points"),
        ("BRBB BBBY", "", "Warnings 0,1: A tile is misplaced: its west side is yellow but faces red at 0,0."),
        ("BRBB BBPR\nBRBB PBBR", "--waterproof", "4 sheep at 0,0 east, in 2 parts joined by waterproof wool"),
    ],
)
def test_the_table_gives_its_reasons(run, board, options, sentence):
    assert sentence in prose(run(board, options)[1])


@pytest.mark.parametrize(
    ("board", "options", "sentence"),
    [
        (FISH_OR_SHEEP, "0,0", "It holds 2 sheep: 0,0 E; 0,1 W. It is closed."),
        (FISH_OR_SHEEP, "0,0", "with 3 fish: they count. It is worth 5 points, and is red's best."),
        (FISH_OR_SHEEP, "0,2", "It is worth 4 points. Only red's best counts: the one at 0,0 east, worth 5."),
        ("BRBB", "0,0", "It is open at 0,0 east. A tile such as BBBR at 0,1 would close this gap."),
        ("BRBB . BBBR\nBBBB BBBB BBBB", "0,1", "No tile lies at 0,1. It leaves 3 enclosures open."),
        ("BRBB", "5,5", "No tile lies at 5,5. The board runs from 0,0 to 0,0."),
        ("VVVV", "0,0", "The tile at 0,0 is VVVV. It has no sheep."),
        ("VRVV FFFR FFFF:wolf", "0,2", "The wolf at 0,2 cancels it. He goes through the forest, 0,2 > 0,1, to the"),
        ("VRVV FFFR FFFF:hunter FFFF:wolf", "0,0", "protects it only if he was there before the wolf"),
        ("VRVV FFFR FFFF:hunter:first FFFF:wolf", "0,0", "The wolf at 0,3 does nothing: a hunter protects"),
        ("VRVV FFFR FFFF:?", "0,0", "nobody has said who stands at 0,2"),
        ("BRBB BBPR:fish=1", "0,0", "with 1 fish, but that pond is open at 0,1 south and gives none."),
        (". BBPB\nBPBB PPPP:fisherman BBRP:fish=1\n. PBBB RBBB", "2,2", "the fisherman at 1,1 takes them all."),
        ("BRBB BBPR\nBRBB PBBR", "0,0 --waterproof", "and 2 sheep at 1,0 east, across the pond at 0,1 south."),
    ],
)
def test_explain(run, board, options, sentence):
    status, out, _ = run(board, f"--explain {options}")
    assert status == 0
    assert sentence in prose(out)


def test_json_is_one_object_a_line_and_a_bad_board_stops_no_other(run, tmp_path):
    (tmp_path / "faute é.txt").write_text("BRBB\nBBBB BXBB")
    (tmp_path / "huge.txt").write_bytes(b" " * (MAX_BYTES + 1))
    files = ["faute é.txt", "absent.txt", ".", "huge.txt", "-"]
    status, out, err = run("BRBB BBBR", "--json --players red+blue,black --left black --explain 0,0", files)
    *failures, result = objects = [json.loads(line) for line in out.splitlines()]
    assert (status, err, [each["file"] for each in objects]) == (1, "", files)
    assert [each["error"] for each in failures] == ["bad-board", "unreadable", "unreadable", "too-large"]
    assert failures[0]["text"].startswith("line 2, tile 'BXBB': expected four sides")
    assert result["points"] == {"red": 2, "blue": 0, "yellow": 0, "black": 0}
    assert (result["totals"], result["winners"]) == ({"red+blue": 2, "black": 6}, ["black"])
    assert (result["certain"], result["questions"], result["warnings"]) == (True, [], [])
    assert [result["enclosures"][number]["colour"] for number in result["explained"]] == ["red", "blue"]


def test_without_json_a_failure_goes_to_standard_error(run):
    status, out, err = run("BRBB BBBR", files=["absent.txt", "-"])
    assert (status, err.startswith("absent.txt: cannot read")) == (1, True)
    assert "Red wins" in out.partition("== -")[2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--left red,blue,red", "red leaves twice"),
        ("--left red --left rouge", "red leaves twice"),
        ("--players red,blue --box black", "black is not playing"),
        ("--players red,vert", "'vert' is not a colour"),
        ("--players ,", "nobody plays"),
        ("--box red --box blue", "--box takes one colour"),
        ("--explain 3", "such as 2,3"),
        ("other.txt --svg board.svg", "--svg draws one board"),
    ],
)
def test_wrong_usage_names_its_cause(run, options, cause):
    status, out, err = run("BRBB BBBR", options)
    assert (status, out) == (2, "")
    assert cause in err


def test_svg(run, tmp_path):
    assert run(FISH_OR_SHEEP, "--svg board.svg")[0] == 0
    assert "red: 2 sheep + 3 fish = 5 points." in ElementTree.parse(tmp_path / "board.svg").getroot().itertext()


def test_a_drawing_that_cannot_be_written(run):
    status, out, err = run("BRBB BBBR", "--svg absent/board.svg")
    assert (status, "Red wins" in out, "cannot write the drawing" in err) == (1, True, True)


def test_a_drawing_never_replaces_its_board(run, tmp_path):
    (tmp_path / "board.txt").write_text("BRBB BBBR")
    assert run("", "--svg ./board.txt", ["board.txt"])[0] == 2
    assert (tmp_path / "board.txt").read_text() == "BRBB BBBR"


def test_it_needs_no_heavy_library_and_survives_a_windows_console(tmp_path):
    board = tmp_path / "羊.txt"
    board.write_text("BRBB BBBR")
    script = (
        "import sys; from moutons.cli.main import main; status = main(sys.argv[1:]);"
        "sys.exit(status or ' '.join({'cv2', 'flask', 'numpy'} & set(sys.modules)) or 0)"
    )
    command = [sys.executable, "-c", script, "score", board, board]
    done = subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr, done.stdout.count(b"Red wins")) == (0, b"", 2)


@pytest.mark.parametrize(
    ("line", "options", "totals"),
    [
        ("# setup: --players red,blue --left blue", "", {"red": 2, "blue": 6}),
        ("# setup: --players red,blue --left blue", "--left red", {"red": 8, "blue": 0}),
        ('"# Setup: --players=rouge, bleu  \u2014left bleu",,', "", {"red": 2, "blue": 6}),
        ("#\tsetup:\t--players\tred,blue\t--left\tblue\t\t", "", {"red": 2, "blue": 6}),
        ("# setup: the kitchen table", "--players red,blue", {"red": 2, "blue": 0}),
    ],
)
def test_a_board_brings_its_own_setup_unless_the_command_gives_another(run, line, options, totals):
    assert json.loads(run(f"{line}\nVRVV VVVR", f"--json {options}")[1])["totals"] == totals


@pytest.mark.parametrize("options", ["--svg stolen.svg", "--left", "--waterproof yes", "--left mauve", "--box black"])
def test_a_setup_line_takes_only_what_describes_the_game(run, options, tmp_path):
    status, output, _ = run(f"VRVV VVVR\n# setup: {options}", "--json --players red,blue")
    assert (status, json.loads(output)["error"], json.loads(output)["line"]) == (1, "bad-board", 2)
    assert list(tmp_path.iterdir()) == []


def scored(run, text):
    """The JSON of a board, in which ROW stands for a row that gives red 2 points."""
    return json.loads(run(text.replace("ROW", "VRVV VVVR"), "--json")[1])


@pytest.mark.parametrize(
    "text",
    [
        "# setup --players red,blue --left blue\nROW",
        "## setup: --players red,blue --left blue\nROW",
        "setup: --players red,blue --left blue\nROW",
        "// Set up : --players red,blue --left blue.\nROW",
        "**Set-up:** `--players red,blue -left blue`\nROW",
        "# setup: players red,blue left blue\nROW",
        "# Setup: players: red, blue; left: blue\nROW",
        "# setup: --players red,blue left blue\nROW",
        "# setup: --players red,blue\n# --left blue\nROW",
        "# setup: --players red,blue\r\n\r\n  --left blue\r\nROW",
        "# setup: --players red,blue \\\n#   left blue\nROW",
        "# setup:\n# players: red, blue\n# left: blue\nROW",
        "# setup: --players red,blue\nROW\n# setup: --left blue",
        "# Sunday, setup: --players red,blue --left blue # at last\nROW",
        "ROW  # setup: --players red,blue --left blue",
        "# setup: --players red,blue --left blue\n# Red closes 2 sheep\n# ---Round 2---\nROW",
        pytest.param("# setup: --players red," + " " * 200_000 + "blue --left blue\nROW", id="spaces"),
        pytest.param("# setup: --players red,blue" + ", " * 200_000 + "--left blue\nROW", id="commas"),
        pytest.param("# setup: --players red,blue --left blue # e" + "\u0301\u0316" * 200_000 + "\nROW", id="accents"),
    ],
)
def test_a_setup_as_people_type_it(run, text):
    assert scored(run, text)["totals"] == {"red": 2, "blue": 6}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("# setup: red, blue\nROW", 1, "a set-up such as # setup: --players"),
        ("# setup: blue left first\nROW", 1, "a set-up such as"),
        ("# setup: lfet blue\nROW", 1, "a set-up such as"),
        ("# setup: left bleue2\nROW", 1, "a set-up such as"),
        ("# setup: Sunday --left blue\nROW", 1, "a set-up such as"),
        ("# setpu: --left blue\nROW", 1, "a set-up such as"),
        ("# players: red, blue\nROW", 1, "a set-up such as"),
        ("ROW\n# --waterproof", 2, "a set-up such as"),
        ("# setup: --players red,\n# blue\nROW", 2, "a set-up such as"),
        ("# setup: --players red,\n# blue --left blue\nROW", 2, "a set-up such as"),
        ("# setup: --players red,blue\n# --lfet blue\nROW", 2, "a set-up such as"),
        ("# setup: --players red,blue\n# --left bleuu\nROW", 2, "'bleuu' is not a colour"),
        ("# setup: --players red&blue\nROW", 1, "'&' is not a colour"),
        ("# setup: --players red,blue --left\n# blue\nROW", 1, "colours after --left, on the same line"),
        ("## setup: --left red\n# setup: --left blue\nROW", 2, "--left in one set-up line only"),
        ("ROW\nsetup: --left blue", 2, "if this line is the set-up, start it with #"),
        ("ROW\n# setup: --players red,blue\n--left blue", 3, "if this line is the set-up, start it with #"),
    ],
)
def test_what_was_meant_as_a_setup_is_never_ignored(run, text, line, cause):
    failure = scored(run, text)
    assert (failure["error"], failure["line"]) == ("bad-board", line)
    assert cause in failure["text"]


@pytest.mark.parametrize(
    "comment",
    [
        "Setup",
        "--- setup ---",
        "setup: the red tablecloth\u2014Sunday",
        "Set up so that red and blue do not tie",
        "The setup took an hour, and blue left",
        "Players: Anna, Tom",
        "Red, blue",
        "Blue left first",
        "Left of the box",
        "Waterproof",
        "--waterproof would give red 4",
        "Try it with --left blue",
    ],
)
def test_an_ordinary_comment_stays_one(run, comment):
    assert scored(run, f"# {comment}\nROW")["totals"] == {"red": 2, "blue": 0, "yellow": 0, "black": 0}


def test_two_colours_of_one_player_may_have_spaces_between(run):
    assert scored(run, "# setup: --players red + blue, black\nROW")["totals"] == {"red+blue": 2, "black": 0}
    assert main(["score", "absent.txt", "--players", "red + blue" + " " * 200_000 + "black"]) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_setup_from_a_french_word_processor(run, tmp_path, encoding):
    text = "# Noël\r\n# Setup\u00a0: \u2013players \u201crouge, bleu\u201d \u2014left bleu\r\nVRVV VVVR\r\n"
    (tmp_path / "board.txt").write_bytes(text.encode(encoding))
    assert json.loads(run("", "--json", ["board.txt"])[1])["totals"] == {"red": 2, "blue": 6}
