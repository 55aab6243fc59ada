"""The manual's examples run, and the names and options that it gives exist."""

import doctest
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest

import moutons.calibration
import moutons.scorer
import moutons.vision
from moutons.scorer import Board, Face, Rulings, Setup, parse_board, parse_face, score
from moutons.vision import scan
from tests.release.running import ROOT, served
from tests.release.running import moutons as run

PHOTO = ROOT / "sample_images" / "first-game.jpg"
PUBLIC = {
    name: getattr(package, name)
    for package in (moutons.scorer, moutons.vision, moutons.calibration)
    for name in package.__all__
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_librarys_examples(tmp_path, monkeypatch):
    shutil.copytree(PHOTO.parent, tmp_path / "sample_images")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("library.md", "python")), {}, "library.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 25) == (0, True)


def test_every_public_name_is_documented():
    assert [name for name in PUBLIC if not re.search(rf"\b{name}\b", page("library.md"))] == []


def test_the_documented_signatures_are_the_real_ones():
    owners = [*PUBLIC.items(), *inspect.getmembers(Board), ("turned", Face.turned), ("from_json", Setup.from_json)]
    calls = re.findall(r"`(?:Setup\.)?(?!str)(\w+)\(([^`]+)\)`", page("library.md"))
    assert len(calls) > 10
    for name, parameters in calls:
        written = inspect.signature(eval(f"lambda {parameters}: None", dict(PUBLIC))).parameters.values()
        functions = [function for each, function in owners if each == name]
        assert functions, name
        for function in functions:
            real = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
            assert [each.replace(annotation=each.empty) for each in real] == list(written), name


def test_the_attributes_are_the_keys_of_the_schema():
    types = json.loads(page("schema.json"))["$defs"]
    result = score(parse_board("VRVV FFFR FFFF:wolf . BRBB BBPR:fish=?"))
    verdict, tile = result.enclosures_at((0, 0))[0], scan(PHOTO).tiles[0]
    things = {"score": result, "enclosure": verdict, "threat": verdict.threats[0], "remark": result.warnings[0]}
    things |= {"forest": result.forests[0], "pond": result.ponds[0], "tile": tile, "gridTile": tile, "setup": Setup()}
    things["remedy"] = next(gap for each in result.enclosures for gap in each.gaps)
    missing = [key for name, thing in things.items() for key in types[name]["properties"] if not hasattr(thing, key)]
    assert missing == ["remedies"]
    assert all(hasattr(Rulings(), name) for name in types["ruling"]["enum"])


def test_the_commands_examples():
    examples = [each for block in blocks("commands.md", "console") for each in block.split("$ moutons ")[1:]]
    assert examples
    for line, _, expected in (example.partition("\n") for example in examples):
        done = run(*shlex.split(line))
        assert done.returncode == 0
        assert doctest.OutputChecker().check_output(f"[{expected}", f"[{done.stdout}", doctest.ELLIPSIS), done.stdout


@pytest.mark.parametrize("command", ["serve", "scan", "score", "calibrate", "games", "backup", "restore"])
def test_a_commands_options_are_those_of_the_manual(command):
    rows = [line.split("|")[1:3] for line in page("commands.md").splitlines() if line.startswith("| `")]
    text = " ".join(name for name, of in rows if f"`{command}`" in of or f"`moutons {command} " in name)
    if "ruling" in text:
        text += " ".join("--" + name.replace("_", "-") for name in Setup().to_json()["rulings"])
    usage = run(command, "--help").stdout.partition("\n\n")[0]
    assert set(re.findall(r"--[a-z-]+", usage)) == set(re.findall(r"--[a-z-]+", text))


def test_the_routes_script_confirms_the_true_result(tmp_path):
    with served(tmp_path) as request:
        setting = os.environ | {"MOUTONS_URL": f"http://127.0.0.1:{request.args[0]}", "no_proxy": "127.0.0.1"}
        script = [sys.executable, "-c", *blocks("routes.md", "python")]
        done = subprocess.run(script, cwd=ROOT, env=setting, capture_output=True, text=True, timeout=300)
    board = parse_board((PHOTO.parent / "wolf-and-hunter.txt").read_text())
    assert done.stdout == f"True {json.dumps(score(board, Setup(left=('blue', 'red'))).totals)}\n", done.stderr


def test_the_notations_examples(tmp_path):
    (tmp_path / "board.txt").write_text(*blocks("notation.md", "text"))
    assert json.loads(run("score", tmp_path / "board.txt", "--json").stdout)["totals"] == {"red": 11, "blue": 6}
    faces = re.findall(r"`([RBYKVFP]{4}:[^`]+)`", page("notation.md"))
    assert len(faces) > 10
    assert [str(parse_face(face)) for face in faces] == faces


def test_the_templates_can_be_rebuilt(tmp_path):
    photo = shutil.copy(PHOTO, tmp_path / "table.jpg")
    (tmp_path / "table.json").write_text(json.dumps(scan(photo).to_json()))
    command = [sys.executable, "-m", "moutons.calibration.rebuild", photo, "--rounds", "40"]
    done = subprocess.run([*command, "--output", tmp_path / "templates.npz"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    with np.load(tmp_path / "templates.npz") as arrays:
        assert arrays.files
