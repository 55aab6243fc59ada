"""What the commands and the routes really give fits docs/schema.json, and nothing less would."""

import json

import cv2
import numpy as np
import pytest
from jsonschema import Draft202012Validator

from moutons.vision import scan
from tests.release.running import ROOT, moutons, served
from tests.tables import jpeg_of, laid, sample_board

SCHEMA = json.loads((ROOT / "docs" / "schema.json").read_text(encoding="utf-8"))
SAMPLES = ROOT / "sample_images"
PHOTO, PONDS = SAMPLES / "first-game.jpg", SAMPLES / "ponds.jpg"
BARE_TABLE = np.full((300, 400, 3), (40, 90, 160), np.uint8)
# Between them, these show every kind of remark and every optional part of a score.
BOARDS = [
    "VRVV FFFR FFFF:?",
    "VRVV FFFR FFFF:wolf FFFF:hunter",
    "VRVV FFFR FFFF:wolf FFFF:hunter:later",
    "BRBB BBPR:fish=?\n. PBBB:fish=2",
    "BRBB BBPR:fish=1\n. PPPP:fisherman PPPP:warden PPPP:? PBBP:fish=?",
    "BRBB BPBR:fish=1 BRBP:fish=1 BBBR",
    "BRBB BBPR:fish=1\nBRBB PBBR:fish=2",
    "RRRR BBBB . VVVV VVVV FFFF",
    "FFFF:wolf " * 5,
    "BRBB BBBR\nBYBB BBBY",
]


def validator(name):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})


def printed(name, *words, status=0):
    """The lines of a command, once each is known to fit that definition."""
    done = moutons(*words, "--json")
    assert done.returncode == status, done.stderr
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert lines
    for line in lines:
        validator(name).validate(line)
    return lines


def saved(folder, contents):
    for number, data in enumerate(contents):
        (folder / f"{number}.file").write_bytes(data)
    return [folder / f"{number}.file" for number in range(len(contents))]


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def kinds(lines):
    return {remark["kind"] for line in lines for remark in line["questions"] + line["warnings"]}


def places(value, path=""):
    """Each value's path, its container, and its key there. A remark's path has its kind."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            inner = f"{path}{value.get('kind', '')}.{key}" if isinstance(value, dict) else f"{path}[]"
            yield inner, value, key
            yield from places(value[key], inner)


def unchecked(name, lines):
    """The keys that the schema lets one leave out, and the paths where it lets a value have another type."""
    is_valid, seen, optional, untyped = validator(name).is_valid, set(), set(), set()
    for line in lines:
        for path, container, key in places(line):
            if path not in seen:
                seen.add(path)
                value = container[key]
                container[key] = [] if isinstance(value, dict) else {}
                untyped |= {path} if is_valid(line) else set()
                if isinstance(container, dict):
                    del container[key]
                    optional |= {key} if is_valid(line) else set()
                container[key] = value
    return optional - {"red", "blue", "yellow", "black"}, untyped


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    files = saved(tmp_path_factory.mktemp("boards"), [board.encode() for board in BOARDS])
    options = (["--left", "red,blue", "--box", "red"], ["--waterproof", "--explain", "0,0"])
    return [line for each in options for line in printed("scoreLine", "score", *files, *each)]


def test_the_schema_is_one():
    Draft202012Validator.check_schema(SCHEMA)
    assert not Draft202012Validator(SCHEMA).is_valid({"photo": "table.jpg"})


def test_scores(scores):
    assert kinds(scores) == {
        *("character", "first", "fish"),
        *("misplaced", "not-joined", "village-squares", "too-many", "not-in-box"),
    }
    assert unchecked("scoreLine", scores) == ({"explained"}, set())


@pytest.mark.parametrize("key", ["kind", "colour", "status", "remedy", "ruling", "terrain", "character"])
def test_an_unknown_word_does_not_fit(scores, key):
    line, container = next((line, each) for line in scores for _, each, name in places(line) if name == key)
    word, container[key] = container[key], "goat"
    fits, container[key] = validator("scoreLine").is_valid(line), word
    assert not fits


def test_boards_that_fail(tmp_path):
    files = saved(tmp_path, [b"BRBB BBBR:wolf", b"RRRR " * 101, b""])
    lines = printed("boardFailure", "score", *files, "absent.txt", status=1)
    assert [line["error"] for line in lines] == ["bad-board", "too-large", "bad-board", "unreadable"]
    assert unchecked("boardFailure", lines) == ({"line", "tile"}, set())


def spoilt_photos():
    first, full = cv2.imread(str(PHOTO)), cv2.imread(str(SAMPLES / "full-table.jpg"))
    yield first[:, :1100]
    yield cv2.GaussianBlur(first, (0, 0), 7)
    yield cv2.resize(full, (400, 300), interpolation=cv2.INTER_AREA)
    yield np.ascontiguousarray(first[..., [1, 2, 0]])
    yield np.hstack([first, cv2.imread(str(PHOTO))[:, ::-1]])
    middle = np.mean(scan(PHOTO).tiles[12].corners, axis=0).astype(int).tolist()
    veil = cv2.blur(cv2.circle(np.zeros(first.shape[:2], np.float32), middle, 130, 0.65, -1), (61, 61))
    yield (first + (255 - first) * veil[..., None]).astype(np.uint8)
    yield cv2.circle(first.copy(), middle, 130, (130, 160, 220), -1)


def test_scans(tmp_path):
    """Which doubts a photo leaves may change, so only the plainest kinds must appear."""
    wolves = jpeg_of(laid(sample_board("wolf-and-hunter"), fill=0.85)[0].picture)
    files = saved(tmp_path, [wolves, *map(jpeg, spoilt_photos())])
    lines = printed("scan", "scan", PHOTO, PONDS, *files)
    assert moutons("calibrate", files[0], "--board", SAMPLES / "wolf-and-hunter.txt").returncode == 0
    lines += printed("scan", "scan", files[0])
    assert kinds(lines) >= {"character", "cut-off", "blur", "too-small", "glare", "unfamiliar", "recognised", "layouts"}


def test_several_files_and_the_grid_alone():
    [line] = printed("scan", "scan", "--together", PHOTO, PHOTO, PONDS)
    assert ([each["merged"] for each in line["photos"]], kinds([line])) == ([True, True, False], {"left-out"})
    assert {tile["photo"] for tile in line["tiles"]} <= {0, 1}
    grids = printed("grid", "scan", "--grid-only", PHOTO)
    grids += printed("grid", "scan", "--grid-only", "--together", PHOTO, PHOTO, PONDS)
    assert unchecked("grid", grids) == ({"photos", "photo", "warnings"}, set())


def test_photos_that_fail(tmp_path):
    failures = {
        ("unreadable", "empty"): b"",
        ("unreadable", "pdf"): b"%PDF-1.7",
        ("unreadable", "not-a-picture"): b"These are the rules of the game.",
        ("unreadable", "truncated"): PHOTO.read_bytes()[:20_000],
        ("no-tiles", "grey"): jpeg(cv2.imread(str(PHOTO))[..., 1]),
        ("no-tiles", "no-grid"): jpeg(BARE_TABLE),
    }
    lines = printed("photoFailure", "scan", *saved(tmp_path, failures.values()), "absent.jpg", status=1)
    lines += printed("photoFailure", "scan", PHOTO, "--corners", "0,0,0,0,0,0,0,0", status=1)
    others = [("unreadable", "no-file"), ("unreadable", "bad-corners")]
    assert [(line["error"], line["cause"]) for line in lines] == [*failures, *others]
    assert unchecked("photoFailure", lines) == (set(), set())


def test_the_routes(tmp_path):
    with served(tmp_path) as request:
        status, game = request("/api/games", photo=PHOTO.read_bytes())
        assert (status, game["photo"], game["points"]["red"], game["points"]["yellow"]) == (201, "table.jpg", 8, 10)
        path = f"/api/games/{game['id']}"
        assert request(path) == (200, game)
        status, merged = request(f"{path}/photos", photo=PHOTO.read_bytes())
        assert (status, len(merged["photos"])) == (200, 2)
        failures = [
            request("/api/games/0123456789ab"),
            request("/api/games", picture=b"?"),
            request("/api/games", photo=b"%PDF-1.7"),
            request("/api/games", photo=jpeg(BARE_TABLE)),
            request(f"{path}/photos", photo=PONDS.read_bytes()),
        ]
    errors = [(404, "not-found"), (400, "no-photo"), (422, "unreadable"), (422, "no-tiles"), (422, "no-overlap")]
    assert [(status, body["error"]) for status, body in failures] == errors
    for _, body in failures:
        validator("routeFailure").validate(body)
    for body in (game, merged):
        validator("game").validate(body)
    assert unchecked("game", [game, merged]) == ({"photos", "photo"}, set())
